"""Time a campaign through the command line and the REST API, and print Markdown tables."""

import os
import platform
import statistics

import click

from benchmarks.meters import resident_memory
from benchmarks.printing import duration, p95, print_table
from benchmarks.scenario import MIN_SEGMENTS, Scenario
from benchmarks.sites import FOLDER, empty_site
from tests.real.files import lines_of


def enlarge(files, times, folder):
    """Repeat the corpus. Each copy's number ends its lines, so that copies are not equal."""
    folder.mkdir()
    for file in files:
        lines = file.read_bytes().splitlines()
        with (folder / file.name).open("wb") as enlarged:
            for copy in range(times):
                enlarged.writelines(line + b" %d\n" % copy if line else b"\n" for line in lines)
    return sorted(folder.iterdir())


def measure(scenario, translations):
    idle = scenario.idle_memory()
    click.echo("Importing and exporting.", err=True)
    bulk = list(scenario.bulk())
    click.echo("Translating and reviewing every segment.", err=True)
    work = list(scenario.work(translations))
    bulk += scenario.results()
    peak = resident_memory(scenario.product.server, peak=True)

    print_table(
        ["Operation", "Command", "Its peak memory", "REST API"],
        (
            [name, duration(cost.seconds), f"{cost.megabytes:.0f} MB", duration(api)]
            for name, cost, api in bulk
        ),
    )
    rows = (
        [name, str(len(samples)), duration(statistics.median(samples)), duration(p95(samples))]
        for name, samples in work
    )
    print_table(["Sync", "Requests", "Median", "p95"], rows)
    print_table(
        ["Server", "Resident memory"],
        [["Idle after its start", f"{idle:.0f} MB"], ["Peak of the whole run", f"{peak:.0f} MB"]],
    )


@click.command()
@click.argument("corpus", type=FOLDER)
@click.option("--times", type=click.IntRange(1), default=1, help="Enlarge the corpus by copies.")
@click.option("--target", default="nqo_Nkoo", show_default=True, help="Its file gives the typing.")
@click.option("--sources", default="eng_Latn,bam_Latn,ary_Arab", show_default=True)
def main(corpus, times, target, sources):
    """Time a campaign on CORPUS, a folder with a line file for each language."""
    files = sorted(corpus.glob("[!.]*"))
    if not (typed := next((file for file in files if target in file.name), None)):
        raise click.ClickException(f"{corpus} has no file for {target}. Choose another --target.")
    lines = lines_of(typed)
    if len(lines) * times < MIN_SEGMENTS:
        raise click.ClickException(f"The run needs {MIN_SEGMENTS} segments. Add copies: --times.")

    with empty_site() as product:
        if times > 1:
            files = enlarge(files, times, product.folder / "corpus")
        print(
            f"{corpus.name} × {times}: {len(lines) * times:,} segments in {len(files)} languages, "
            f"{sum(file.stat().st_size for file in files) / 1e6:.0f} MB. "
            f"{'PostgreSQL' if product.env.get('DATABASE_URL') else 'SQLite'}, "
            f"Python {platform.python_version()}, {len(os.sched_getaffinity(0))} cores."
        )
        translations = [line for line in lines if line.strip()]
        measure(Scenario(product, files, target, sources), translations)


if __name__ == "__main__":
    main()
