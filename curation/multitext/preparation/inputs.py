"""What a run reads. A checksum is taken as the rows go by, so that it is of just those rows."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from multitext.corpus.columns import column_of
from multitext.datasets import queries
from multitext.datasets.models import Dataset
from multitext.formats.table import Row, Table


class Input:
    """Rows that can be read more than once, in some or all of their languages."""

    def __init__(
        self,
        name: str,
        read: Callable[[], Table],
        languages: Sequence[str] = (),
        dataset: Dataset | None = None,
    ) -> None:
        self.name, self.dataset, self._read = name, dataset, read
        whole = read()
        self.table = replace(whole, columns=list(languages or whole.columns), rows=self)
        self._places = [column_of(whole, each, name) for each in self.table.columns]
        self._found: dict[str, Any] = {}

    @classmethod
    def of(cls, dataset: Dataset, languages: Sequence[str] = ()) -> "Input":
        def read() -> Table:
            return queries.texts_of(dataset, queries.columns_of(dataset))

        return cls(dataset.slug, read, languages, dataset)

    def __length_hint__(self) -> int:
        return self.dataset.segment_count if self.dataset else 0

    def __iter__(self) -> Iterator[Row]:
        digest, count = sha256(), 0
        for row in self._read().rows:
            texts = [row.texts[at] for at in self._places]
            digest.update(as_line([row.id, texts, dict(row.metadata)]))
            count += 1
            yield Row(row.id, texts, row.metadata)
        self._found = {"segments": count, "sha256": digest.hexdigest()}

    def record(self) -> dict[str, Any]:
        which = (
            {"dataset": self.dataset.slug, "version": self.dataset.version} if self.dataset else {}
        )
        return {"name": self.name, **which, "languages": self.table.columns, **self._found}


def as_line(value: object) -> bytes:
    return f"{json.dumps(value, ensure_ascii=False, sort_keys=True)}\n".encode()
