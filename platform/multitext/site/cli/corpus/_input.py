"""Read a command's files, whatever their format."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from multitext.formats.decoding import read_lines
from multitext.formats.table import Table
from multitext.site.cli.printing import say

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)

files_argument = click.argument("files", nargs=-1, required=True, type=FILE_OR_FOLDER)
encoding_option = click.option(
    "--encoding", default="utf-8", help="Such as cp1252, when the files are not UTF-8."
)
languages_option = click.option(
    "--language",
    "languages",
    metavar="LANG",
    multiple=True,
    help="Once for each file or column, in order, unless their names tell. Or as NAME=LANG.",
)


def read_table(files: Sequence[Path], encoding: str, languages: Sequence[str] = ()) -> Table:
    """Its warnings are shown when the command ends, since reading may add to them."""
    from multitext.formats.reading import read

    table = read(files, languages=languages, encoding=encoding)

    @click.get_current_context().call_on_close
    def warn() -> None:
        for warning in table.warnings:
            say(warning)

    return table


def lines_of(path: Path, encoding: str) -> Iterator[str]:
    with path.open("rb") as stream:
        yield from read_lines(stream, str(path), encoding)
