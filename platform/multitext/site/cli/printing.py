"""Results go to standard output, and messages to standard error."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

Record = Mapping[str, object]


def say(message: str) -> None:
    click.echo(message, err=True)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2, default=str))


def print_records(records: Sequence[Record], *, as_json: bool = False) -> None:
    if as_json:
        print_json(records)
    elif not records:
        say("There is nothing to show.")
    else:
        table = Table(*(key.replace("_", " ") for key in records[0]), box=None, pad_edge=False)
        for record in records:
            table.add_row(*(Text(_cell(value)) for value in record.values()))
        Console(width=10_000).print(table)  # a narrow terminal must not cut a figure short


def _cell(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.2f}"
        case list():
            return ", ".join(map(_cell, value))
        case None:
            return ""
    return "".join(max(letter, " ") for letter in str(value))


@contextmanager
def counting(unit: str) -> Iterator[Callable[[int], None]]:
    """Show a running count, on a terminal only."""
    with Console(stderr=True).status("Reading") as status:
        yield lambda count: status.update(f"{count:,} {unit}")
