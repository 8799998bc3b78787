"""The shape in which every format reads and writes a corpus."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Row(NamedTuple):
    id: str
    texts: Sequence[str]
    """One for each column. An empty one means that there is no text."""


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Iterable[Row]
    """May be a stream that can be read only once."""
