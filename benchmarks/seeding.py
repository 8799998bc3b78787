"""Fill the empty home that MULTITEXT_HOME names with a campaign that is under way.

CORPORA holds `nllb-seed` and `nllb-seed-edits`. The texts are theirs. The team, the dates and the
seconds spent are made up.
"""

import secrets
from contextlib import contextmanager

import click

from benchmarks.sites import FOLDER, empty_site, start_django

ORG, SLUG = "bench", "seed"


@contextmanager
def seeded_site(corpora, revisions):
    """A throwaway site with such a campaign. It prints how large that is."""
    with empty_site() as product:
        said = product.run_module("benchmarks.seeding", corpora, f"--revisions={revisions}")
        print(said.splitlines()[0])
        yield product


@click.command(help=__doc__)
@click.argument("corpora", type=FOLDER)
@click.option("--revisions", default=0, help="Repeat the corpus until there are at least so many.")
def main(corpora, revisions):
    start_django()
    from benchmarks.seeded_campaign import seed

    password = secrets.token_urlsafe(12)
    count = seed(ORG, SLUG, corpora, revisions, password)
    print(f"{ORG}/{SLUG}: {count:,} revisions.")
    print(f"`owner`, `coordinator` and `translator-1` sign in with {password}")


if __name__ == "__main__":
    main()
