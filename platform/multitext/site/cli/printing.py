"""Results go to standard output, and messages to standard error."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import click
from rich.cells import cell_len
from rich.console import Console

Record = Mapping[str, object]

CONTROL_CODE = re.compile(r"[\x00-\x1f]")


def say(message: str) -> None:
    click.echo(message, err=True)


def print_link(link: str) -> None:
    """A command cannot know the address that `serve` was given."""
    click.echo(link)
    if not os.environ.get("MULTITEXT_URL"):
        say("If people reach the site at another address, set MULTITEXT_URL for commands too.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2, default=str))


def print_records(records: Sequence[Record], *, as_json: bool = False) -> None:
    if as_json:
        print_json(records)
    elif not records:
        say("There is nothing to show.")
    else:
        rows = [[_cell(value) for value in record.values()] for record in records]
        _print_table([[key.replace("_", " ") for key in records[0]], *rows])


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    """Rich's own tables take a millisecond for each row, and a preview can have a million."""
    lengths = [[cell_len(cell) for cell in row] for row in rows]
    widths = [max(column) for column in zip(*lengths, strict=True)]
    for number, (row, own) in enumerate(zip(rows, lengths, strict=True)):
        cells = (c + " " * (width - n) for c, n, width in zip(row, own, widths, strict=True))
        click.secho("  ".join(cells), bold=not number or None)


def _cell(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.2f}"
        case list():
            return ", ".join(map(_cell, value))
        case dict():
            return ", ".join(f"{key}: {_cell(each)}" for key, each in value.items())
        case None:
            return ""
    return CONTROL_CODE.sub(" ", str(value))


@contextmanager
def counting(unit: str) -> Iterator[Callable[[int], None]]:
    """Show a running count, on a terminal only."""
    with Console(stderr=True).status("Reading") as status:
        yield lambda count: status.update(f"{count:,} {unit}")
