"""Time the import of a dictionary, and the lookup of its terms in 50 segments at once."""

import os
import statistics
import time
from pathlib import Path

import click

from benchmarks.meters import command_cost
from benchmarks.printing import duration, print_table
from benchmarks.sites import empty_site, start_django
from multitext.languages.filenames import language_of_file
from tests.real.files import lines_of

SEGMENTS = 50
FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)


def look_up(source, target, texts):
    """For each 50 texts, the seconds taken and the terms of each."""
    from django.db import connection

    from multitext.glossary.queries import terms_for
    from multitext.organizations.queries import organization_named
    from multitext.organizations.scopes import scope

    with scope(organization_named("bench").pk):
        for start in range(0, len(texts) - SEGMENTS + 1, SEGMENTS):
            started = time.perf_counter()
            found = terms_for(source, target, texts[start : start + SEGMENTS])
            yield time.perf_counter() - started, found
    connection.close()


@click.command(help=__doc__)
@click.argument("source", type=FILE)
@click.argument("target", type=FILE)
@click.argument("segments", type=FILE)
def main(source, target, segments):
    texts = lines_of(segments)
    with empty_site() as product:
        product.run("org", "create", "bench")
        importing = command_cost(product, "glossary", "import", "bench", source, target).seconds
        os.environ.update(product.env)
        start_django()
        languages = [language_of_file(file.name).language for file in (source, target)]
        seconds, batches = zip(*look_up(*languages, texts), strict=True)
    counts = [len(terms) for batch in batches for terms in batch]
    rows = [
        ["Import, with the command's start", duration(importing)],
        [f"First {SEGMENTS} segments of a process", duration(seconds[0])],
        [f"{SEGMENTS} segments, median of {len(seconds)}", duration(statistics.median(seconds))],
        ["Entries per segment", f"{statistics.mean(counts):.1f}"],
    ]
    print_table(["Measure", "Result"], rows)


if __name__ == "__main__":
    main()
