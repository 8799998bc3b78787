from collections.abc import Sequence
from pathlib import Path

import click

from multitext.corpus.overlap import Overlap, without_overlap
from multitext.formats.arguments import encoding_option
from multitext.site.cli.corpus._input import (
    FILE_OR_FOLDER,
    files_argument,
    languages_option,
    read_table,
)
from multitext.site.cli.corpus._output import drafting, write_table
from multitext.site.cli.corpus._running import running
from multitext.site.cli.corpus._tool import format_option, json_option, similarity_option


@click.command()
@files_argument
@click.option(
    "--against",
    required=True,
    multiple=True,
    type=FILE_OR_FOLDER,
    help="The other corpus: a folder, or once for each of its files.",
)
@similarity_option
@click.option("--fail", is_flag=True, help="Exit with 1 if the corpora overlap.")
@click.option("--output", type=click.Path(path_type=Path), help="Write FILES without those rows.")
@languages_option
@click.option("--against-language", metavar="LANG", multiple=True, help="The same for --against.")
@encoding_option
@format_option
@json_option
def overlap(
    files: Sequence[Path],
    against: Sequence[Path],
    similarity: int,
    fail: bool,
    output: Path | None,
    languages: Sequence[str],
    against_language: Sequence[str],
    encoding: str,
    format: str,
    as_json: bool,
) -> None:
    """List the rows of FILES that share a sentence with another corpus."""
    table = read_table(files, encoding, languages)
    other = read_table(against, encoding, against_language)
    with running(as_json) as run:
        rest = without_overlap(table, other, Overlap(similarity), run.watcher)
        run.figures |= {"overlapping": run.dropped, "rows": len(list(rest.rows))}
        if output:
            with drafting(output, [*files, *against]) as draft:
                write_table(rest, format, draft)
    if fail and run.dropped:
        click.get_current_context().exit(1)
