"""The arguments of the commands that read a team's files."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from multitext.datasets.files import Files
from multitext.formats.arguments import encoding_option
from multitext.formats.registry import READERS
from multitext.formats.sources import Source
from multitext.site.cli.printing import say

dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show what was found, and store nothing."
)


def files_argument(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command its FILE... and the options for reading them, as one `files`."""

    @click.argument("files", metavar="FILE...", nargs=-1, required=True)
    @click.option(
        "--language",
        "--languages",
        "languages",
        multiple=True,
        metavar="LANG|LABEL=LANG",
        help="One for each line file or column, or for a file name, header or tag. Repeatable.",
    )
    @encoding_option
    @click.option("--format", type=click.Choice(list(READERS)), help="Overrules the suffixes.")
    @click.option("--sheet", help="The sheet of a workbook to read.")
    @wraps(command)
    def gather(files: Iterable[str], languages: Iterable[str], **options: Any) -> None:
        metadata = options.pop("metadata", None)
        given = Files(
            [_source(argument) for argument in files],
            metadata and Source.at(metadata),
            [each for listed in languages for each in listed.split(",")],
            **{name: options.pop(name) or "" for name in ("encoding", "format", "sheet")},
        )
        command(files=given, **options)

    return gather


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}")


def _source(argument: str) -> Path | Source:
    if Path(argument).exists() or "=" not in argument:
        return Path(argument)
    language, _, name = argument.partition("=")
    return Source.at(Path(name), language)
