"""The formats in which a table can be written."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from multitext.errors import RefusalError
from multitext.formats import csv, jsonl, lines
from multitext.formats.table import Table


@dataclass(frozen=True)
class Format:
    write: Callable[[Table, Path], None]
    suffix: str
    """Of a download, in which a folder becomes a zip archive."""
    is_folder: bool = False


FORMATS = {
    "lines": Format(lines.write, ".zip", is_folder=True),
    "csv": Format(csv.write, ".csv"),
    "jsonl": Format(jsonl.write, ".jsonl"),
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise RefusalError(f"{name!r} is not a format. Choose from {', '.join(FORMATS)}.")
    return FORMATS[name]
