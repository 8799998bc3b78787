"""Rows on disk, to be read more than once."""

import pickle
from collections.abc import Iterator, Sequence
from typing import IO

from multitext.formats.table import Row


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._pages = file, 0

    def extend(self, rows: Sequence[Row]) -> None:
        self._file.seek(0, 2)
        pickle.dump([(row.id, list(row.texts), dict(row.metadata)) for row in rows], self._file)
        self._pages += 1

    def __iter__(self) -> Iterator[Row]:
        self._file.seek(0)
        for _ in range(self._pages):
            yield from map(Row._make, pickle.load(self._file))  # noqa: S301 - `extend` wrote it
