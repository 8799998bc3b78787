"""Read a command's files, whatever their format."""

from collections.abc import Sequence
from pathlib import Path

import click

from multitext.formats import lines
from multitext.formats.table import Table

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

files_argument = click.argument("files", nargs=-1, required=True, type=FILE)
encoding_option = click.option(
    "--encoding", default="utf-8", help="Such as cp1252, when the files are not UTF-8."
)
languages_option = click.option(
    "--language",
    "languages",
    metavar="LANG",
    multiple=True,
    help="Once for each file, in their order, unless their names tell.",
)


def read_table(files: Sequence[Path], encoding: str, languages: Sequence[str] = ()) -> Table:
    """The files stay open until the command ends."""
    if languages and len(languages) != len(files):
        raise click.UsageError("Give --language once for each file, or not at all.")
    keep = click.get_current_context().with_resource
    named = zip(files, languages or [None] * len(files), strict=True)
    return lines.read(
        [lines.LineFile(path.name, keep(path.open("rb")), code) for path, code in named], encoding
    )
