from pathlib import Path

import click

from multitext.corpus.augmenting.edit_pairs import Pairing, edit_pairs
from multitext.formats.arguments import FILE, encoding_option
from multitext.formats.table import Row, Table
from multitext.languages.filenames import language_of_file
from multitext.site.cli.corpus._output import drafting, write_table
from multitext.site.cli.corpus._running import running
from multitext.site.cli.corpus._tool import format_option, json_option, output_option
from multitext.site.cli.corpus._versions import read_versions


@click.command()
@click.argument("first", metavar="V1", type=FILE)
@click.argument("later", metavar="V2 [V3...]", nargs=-1, required=True, type=FILE)
@click.option("--to-final", is_flag=True, help="Pair each version with the last, not the next.")
@click.option("--keep-unchanged", is_flag=True, help="Pair what a review left as it was, too.")
@click.option("--language", metavar="LANG", help="Unless the name of V1 tells.")
@encoding_option
@output_option
@format_option
@json_option
def pairs(
    first: Path,
    later: tuple[Path, ...],
    to_final: bool,
    keep_unchanged: bool,
    language: str | None,
    encoding: str,
    output: Path,
    format: str,
    as_json: bool,
) -> None:
    """Export an edit log as pairs of a text before and after a review."""
    files = [first, *later]
    options = Pairing(language or language_of_file(first.name)[0], to_final, keep_unchanged)
    rows = (Row(str(n), texts) for n, texts in enumerate(read_versions(files, encoding), 1))
    with running(as_json) as run, drafting(output, files) as draft:
        made = edit_pairs(Table([each.name for each in files], rows), options, run.watcher)
        run.figures["rows"] = write_table(made, format, draft, with_metadata=True)
