"""The shape that every corpus tool has, so that a command and a job drive it alike.

    def tool(table: Table, options: Options, watcher: Watcher = UNWATCHED) -> Table

Options are a frozen dataclass of plain values, which refuses bad ones when it is made. Rows keep
their ids and metadata. The result may be a stream, and the watcher hears of a row as it is read.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import length_hint
from typing import NamedTuple, TypeVar

from multitext.formats.table import Row

T = TypeVar("T")

Progress = Callable[[str, int, int | None], None]
"""Hears a stage's name, how much of it is done, and out of how much, if that is known."""


class Note(NamedTuple):
    """A row that a tool left out, or kept with a doubt."""

    id: str
    dropped: bool
    reason: str
    """A fixed word, such as `duplicate`, by which notes are counted."""
    detail: str
    texts: Sequence[str]
    source: str
    """Which input the row is from, where a tool has several."""


@dataclass(frozen=True)
class Watcher:
    progress: Progress = lambda stage, done, total: None
    note: Callable[[Note], None] = lambda note: None
    changed: Callable[[str, int], None] = lambda step, count: None
    """Hears that a step has changed so many more texts."""

    def drop(self, row: Row, reason: str, detail: str = "", source: str = "") -> None:
        self.note(Note(row.id, True, reason, detail, row.texts, source))

    def doubt(self, row: Row, reason: str, detail: str = "", source: str = "") -> None:
        self.note(Note(row.id, False, reason, detail, row.texts, source))

    def track(self, items: Iterable[T], stage: str, every: int = 1000) -> Iterator[T]:
        """Yield the items, and tell how many have gone by."""
        done, total = 0, length_hint(items) or None
        for item in items:
            if not done % every:
                self.progress(stage, done, total)
            yield item
            done += 1
        self.progress(stage, done, done)


UNWATCHED = Watcher()
