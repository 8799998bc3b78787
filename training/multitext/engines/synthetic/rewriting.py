"""Send one language of a table through a model, as a stream."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from multitext.corpus.watching import Watcher
from multitext.formats.table import Row, Table
from multitext.text.typed import MAX_LENGTH, is_blank

ROWS_AT_ONCE = 500

Rewrite = Callable[[Sequence[str]], list[str]]
"""Gives a line for each line, and an empty one for an empty one."""


def batches(table: Table, watcher: Watcher, stage: str) -> Iterator[list[Row]]:
    rows = watcher.track(table.rows, stage, every=ROWS_AT_ONCE)
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        yield batch


def rewritten(rows: Sequence[Row], at: int, rewrite: Rewrite) -> list[str]:
    """Empty where the text or the result is blank, or longer than a person may type."""
    return list(map(_if_usable, rewrite([_if_usable(row.texts[at]) for row in rows])))


def _if_usable(text: str) -> str:
    # A line break would shift a line file.
    return "" if len(text) > MAX_LENGTH or is_blank(text) else " ".join(text.splitlines())
