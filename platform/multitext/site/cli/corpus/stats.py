from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from multitext.corpus.describing.figures import figures_of
from multitext.corpus.describing.report import statistics_report, summary
from multitext.corpus.describing.statistics import Describing, describe
from multitext.corpus.watching import Watcher
from multitext.formats.arguments import encoding_option
from multitext.site.cli.corpus._input import (
    FILE_OR_FOLDER,
    files_argument,
    languages_option,
    read_table,
)
from multitext.site.cli.corpus._output import drafting
from multitext.site.cli.corpus._reporting import FONTS, report_option, write_figures, write_report
from multitext.site.cli.corpus._running import progress_bar
from multitext.site.cli.corpus._tool import json_option
from multitext.site.cli.printing import print_json, print_records


@click.command(context_settings={"show_default": True})
@files_argument
@click.option(
    "--against",
    multiple=True,
    type=FILE_OR_FOLDER,
    help="A corpus whose words are known: a folder, or once for each of its files.",
)
@click.option("--top", default=Describing.top, help="How many of the commonest words to list.")
@click.option("--keep-case", is_flag=True, help="Count `The` and `the` as two types.")
@report_option
@languages_option
@click.option("--against-language", metavar="LANG", multiple=True, help="The same for --against.")
@encoding_option
@json_option
def stats(
    files: Sequence[Path],
    against: Sequence[Path],
    top: int,
    keep_case: bool,
    output: Path | None,
    languages: Sequence[str],
    against_language: Sequence[str],
    encoding: str,
    as_json: bool,
) -> None:
    """Count a corpus's segments, words and characters, and plot them."""
    options = Describing(top, keep_case)
    table = read_table(files, encoding, languages)
    other = read_table(against, encoding, against_language) if against else None
    with progress_bar() as progress:
        found = describe(table, options, Watcher(progress), against=other)
    if output:
        with drafting(output, [*files, *against]) as draft:
            write_report(draft, "statistics", statistics_report(found, FONTS))
            for each in found.languages:
                write_figures(draft, each.language, figures_of(each))
    if as_json:
        print_json(asdict(found))
    else:
        print_records([*map(summary, found.languages)])
