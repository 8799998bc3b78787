"""Fill an empty site with organizations at work, and print their members' logins as JSON.

The organization `main` has SEGMENTS with an open round each, an `owner`, a `veteran` who has
translated the first TOUCHED, and a TEAM of whom every third also reviews. Each other organization
has three members and 100 segments. All texts are made up.
"""

import json
import random
from itertools import accumulate

import click

from benchmarks.sites import start_django

ORG, SLUG, TARGET, SOURCES = "main", "corpus", "nqo_Nkoo", ["eng_Latn", "fra_Latn"]
DISTINCT = 6_193
LATIN, NKO = "abcdefghijklmnopqrstuvwxyz", "ߊߋߌߍߎߏߐߓߔߕߖߘߙߛߝߞߟߡߢߣߤߥߦ"


def sentences(count, alphabet=LATIN, seed=0):
    """About 25 words each, with Zipf's frequencies. One seed gives word-for-word translations."""
    spelling, chance = random.Random(alphabet), random.Random(seed)
    words = ["".join(spelling.choices(alphabet, k=spelling.randint(2, 8))) for _ in range(5_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    return [
        " ".join(chance.choices(words, cum_weights=weights, k=chance.randint(10, 40))) + "."
        for _ in range(count)
    ]


@click.command(help=__doc__)
@click.option("--segments", default=DISTINCT, show_default=True)
@click.option("--touched", default=0, show_default=True)
@click.option("--team", default=6, show_default=True)
@click.option("--organizations", default=1, show_default=True)
@click.option("--grace", default=120, show_default=True)
@click.option("--lease", default=24 * 3600, show_default=True)
def main(organizations, **sizes):
    start_django()
    from benchmarks.populating import populate

    click.echo(json.dumps(populate(organizations, **sizes)))


if __name__ == "__main__":
    main()
