"""How a command is given a text file. The `model` commands use this without Django."""

from pathlib import Path

import click

from multitext.formats.decoding import read_lines

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

encoding_option = click.option(
    "--encoding", default="utf-8", help="Such as cp1252, when the files are not UTF-8."
)


def lines_of(path: Path, encoding: str) -> list[str]:
    with path.open("rb") as stream:
        return list(read_lines(stream, str(path), encoding))
