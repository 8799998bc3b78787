"""Segment ids: present, short and unique."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing

from multitext.errors import RefusalError
from multitext.formats.limits import MAX_ID_LENGTH
from multitext.formats.table import Row
from multitext.languages.wording import worded


def scratch_database() -> closing[sqlite3.Connection]:
    """It spills into a nameless file, so that millions of ids need no more memory than a few."""
    return closing(sqlite3.connect("", check_same_thread=False))


def with_unique_ids(rows: Iterable[tuple[int, Row]], place: Callable[[int], str]) -> Iterator[Row]:
    """Each row comes with a number, which `place` puts into words."""
    with scratch_database() as seen:
        seen.execute("CREATE TABLE ids (id TEXT PRIMARY KEY, number) WITHOUT ROWID")
        for number, row in rows:
            if not row.id:
                raise RefusalError(
                    worded("There is no id in {place}. Give each segment one.", place=place(number))
                )
            if len(row.id) > MAX_ID_LENGTH:
                raise RefusalError(
                    worded(
                        "The id in {place} is longer than {limit} characters.",
                        place=place(number),
                        limit=MAX_ID_LENGTH,
                    )
                )
            try:
                seen.execute("INSERT INTO ids VALUES (?, ?)", (row.id, number))
            except sqlite3.IntegrityError:
                (first,) = seen.execute("SELECT number FROM ids WHERE id = ?", [row.id]).fetchone()
                raise RefusalError(
                    worded(
                        "The id {id} is in {first_place} and again in {place}. Give each segment "
                        "an id of its own.",
                        id=row.id,
                        first_place=place(first),
                        place=place(number),
                    )
                ) from None
            yield row
