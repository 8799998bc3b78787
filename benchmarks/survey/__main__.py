"""Time every page, endpoint and command on the demo, the real corpus and ten times that.

CORPORA holds `nllb-seed` and `nllb-seed-edits`. DATABASE_URL chooses PostgreSQL. Prints Markdown.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.__main__ import duration, print_table
from benchmarks.seeding import CORPORA
from tests.product import Product

SITES = {"demo": 0, "real": 1, "tenfold": 10}
"""How many copies of the corpus each holds."""
SLOWEST = 8


def survey(corpora, copies):
    """By kind and name: seconds, CPU seconds and queries, or the reason for having none."""
    with TemporaryDirectory(prefix="multitext-survey-") as folder, Product(folder) as product:
        product.env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed product is compiled
        product.env.pop("REDIS_URL", None)  # so that a command runs its own job
        command = [sys.executable, "-m", "benchmarks.survey.site", corpora, str(copies), folder]
        subprocess.run(command, env=product.env, check=True)
        return json.loads(Path(folder, "survey.json").read_text())


def rows_of(results, column, count):
    timed = [{name: t for name, t in each.items() if isinstance(t, list)} for each in results]
    times = [sorted(timing[column] for timing in each.values()) for each in timed]
    rows = [
        ["How many were timed", *(str(len(each)) for each in times)],
        ["Median", *(duration(statistics.median(each)) for each in times)],
        ["Nine in ten are within", *(duration(each[len(each) * 9 // 10]) for each in times)],
    ]
    for name in sorted(timed[-1], key=lambda name: -timed[-1][name][column])[:count]:
        cells = (duration(each[name][column]) if name in each else "" for each in timed)
        rows.append([f"`{name}`", *cells])
    return rows


@click.command(help=__doc__)
@click.argument("corpora", type=CORPORA)
@click.option("--site", "sites", type=click.Choice(list(SITES)), multiple=True, default=list(SITES))
@click.option("--all", "in_full", is_flag=True, help=f"List all, not the {SLOWEST} slowest.")
@click.option("--cpu", is_flag=True, help="Give this process's CPU time, for a busy machine.")
def main(corpora, sites, in_full, cpu):
    surveys = [survey(corpora.resolve(), SITES[name]) for name in sites]
    for kind in surveys[0]:
        results = [each[kind] for each in surveys]
        rows = rows_of(results, int(cpu), None if in_full else SLOWEST)
        print_table([kind, *map(str.capitalize, sites)], rows)
    reasons = {}
    for found in (results for each in surveys for results in each.values()):
        for name, reason in found.items():
            if isinstance(reason, str):
                reasons.setdefault(reason, {})[f"`{name}`"] = None
    print("\nNot timed on every site:\n")
    for reason, names in reasons.items():
        shown = list(names) if in_full else list(names)[:SLOWEST]
        print(f"- {reason} ({len(names)}): {', '.join(shown)}{' …' * (len(shown) < len(names))}")


if __name__ == "__main__":
    main()
