from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from multitext.corpus import aligning
from multitext.errors import RefusalError
from multitext.formats.arguments import FILE, encoding_option
from multitext.formats.lines import abreast
from multitext.formats.table import Row, Table
from multitext.site.cli.corpus._input import FILE_OR_FOLDER, read_table
from multitext.site.cli.corpus._output import drafting, write_table
from multitext.site.cli.corpus._running import running
from multitext.site.cli.corpus._tool import format_option, json_option, output_option

GIVEN_REFERENCE = "the reference"


@click.command()
@click.argument("corpora", nargs=-1, type=FILE_OR_FOLDER)
@click.option("--reference", type=FILE_OR_FOLDER, help="Without one, a consensus is proposed.")
@click.option(
    "--pair",
    "pairs",
    type=(FILE, FILE),
    multiple=True,
    metavar="PIVOT OTHER",
    help="A bitext as two line files, which may have any names.",
)
@click.option("--pivot", default="", metavar="LANG", help="If CORPORA share several languages.")
@click.option(
    "--max-distance",
    default=aligning.Aligning.max_distance,
    show_default=True,
    help="The most edits between related lines, in percent of the reference line.",
)
@encoding_option
@output_option
@format_option
@json_option
def align(
    corpora: Sequence[Path],
    reference: Path | None,
    pairs: Sequence[tuple[Path, Path]],
    pivot: str,
    max_distance: int,
    encoding: str,
    output: Path,
    format: str,
    as_json: bool,
) -> None:
    """Reorder bitexts onto one reference, though their pivot lines differ a little.

    With --pair, the output holds each OTHER under its own name, in the reference's order, with an
    empty line where nothing matched. Or give CORPORA, each a file or folder in any format, to get
    one corpus of all their languages.
    """
    if bool(pairs) == bool(corpora):
        raise click.UsageError("Give either --pair or corpora.")
    if pairs:
        if format != "lines":
            raise click.UsageError("--pair writes line files. For another format, give corpora.")
        pivot = GIVEN_REFERENCE if reference else pairs[0][0].name
        bitexts = _pairs(pairs, pivot, encoding)
        wanted = reference and Table([pivot], abreast([reference], encoding))
    else:
        bitexts = {str(path): read_table([path], encoding) for path in corpora}
        wanted = reference and read_table([reference], encoding)
    options = aligning.Aligning(pivot, max_distance)
    sources = filter(None, [reference, *corpora, *(path for pair in pairs for path in pair)])
    with running(as_json) as run, drafting(output, sources) as draft:
        if not wanted:
            bitexts = {name: replace(each, rows=list(each.rows)) for name, each in bitexts.items()}
            wanted = aligning.consensus(bitexts, options, run.watcher)
        aligned = aligning.align(wanted, bitexts, options, run.watcher)
        if pivot == GIVEN_REFERENCE:
            aligned = Table(aligned.columns[1:], (Row(r.id, r.texts[1:]) for r in aligned.rows))
        run.figures["rows"] = write_table(aligned, format, draft)


def _pairs(pairs: Sequence[tuple[Path, Path]], pivot: str, encoding: str) -> dict[str, Table]:
    """Here a column is called what its file is, and needs no language."""
    bitexts: dict[str, Table] = {}
    for pair in pairs:
        name = pair[1].name
        if name == pivot or name in bitexts:
            raise RefusalError(f"Two files of the output would be named {name}. Rename {pair[1]}.")
        bitexts[name] = Table([pivot, name], abreast(pair, encoding))
    return bitexts
