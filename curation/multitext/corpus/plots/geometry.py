"""The geometry of charts, in percent of their box."""

from collections.abc import Sequence
from typing import Any, NamedTuple

GAP = 0.2


class Column(NamedTuple):
    label: Any
    value: int
    x: float
    width: float
    height: float


class Columns(NamedTuple):
    columns: list[Column]
    top: int


def columns(values: Sequence[tuple[Any, int]]) -> Columns:
    """From labels and their values."""
    top, slot = max(value for _, value in values), 100 / len(values)
    return Columns(
        [
            Column(label, value, (n + GAP / 2) * slot, (1 - GAP) * slot, percent(value, top))
            for n, (label, value) in enumerate(values)
        ],
        top,
    )


def percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0
