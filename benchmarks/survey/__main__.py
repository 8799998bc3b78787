"""Time every page, endpoint and command on the demo, the real corpus and ten times that.

CORPORA holds `nllb-seed` and `nllb-seed-edits`. DATABASE_URL chooses PostgreSQL. It prints
Markdown, and fails if a command has no example, or if anything that should answer does not.
"""

import sys
import time

import click
import msgspec

from benchmarks.sites import FOLDER, empty_site
from benchmarks.survey import processes, report
from benchmarks.survey.findings import Finding
from scripts.services import clean_up_on_signals

SITES = {"demo": 0, "real": 1, "tenfold": 10}
"""How many copies of the corpus each holds."""


def survey(corpora, copies):
    with empty_site() as product:
        product.env.pop("REDIS_URL", None)  # so that a command runs its own job
        product.run_module("benchmarks.survey.site", corpora, str(copies), product.folder)
        found = (product.folder / "findings.json").read_bytes()
        return [*msgspec.json.decode(found, type=list[Finding]), *processes.survey(product)]


@click.command(help=__doc__)
@click.argument("corpora", type=FOLDER)
@click.option("--site", "sites", type=click.Choice(list(SITES)), multiple=True, default=list(SITES))
@click.option(
    "--csv",
    type=click.File("w", encoding="utf-8", lazy=False),
    help="Write every timing there, with its CPU time and its queries.",
)
def main(corpora, sites, csv):
    clean_up_on_signals()
    start, surveys = time.monotonic(), {}
    for site in sites:
        click.echo(f"Surveying the {site} site.", err=True)
        surveys[site] = survey(corpora, SITES[site])
    report.print_tables(surveys)
    report.print_remarks(surveys)
    if csv:
        report.write_csv(surveys, csv)
    click.echo(f"\nThe run took {(time.monotonic() - start) / 60:.1f} minutes.", err=True)
    if any(each.is_fault for found in surveys.values() for each in found):
        sys.exit("The survey is incomplete: see FAILED.")


if __name__ == "__main__":
    main()
