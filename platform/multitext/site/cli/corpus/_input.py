"""Read a command's files, whatever their format."""

from collections.abc import Sequence
from pathlib import Path

import click

from multitext.formats.table import Table
from multitext.site.cli.printing import say

FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)

files_argument = click.argument("files", nargs=-1, required=True, type=FILE_OR_FOLDER)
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
