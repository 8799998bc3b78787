"""Look a table over as it is read, for a preview."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from multitext.datasets import storing
from multitext.formats.table import Row, Table

FIRST_ROWS = 5
SHOWN_LENGTH = 500
PROGRESS_EVERY = 50_000


class Survey:
    """Read `table`, all of it or some, and then ask for the `summary`."""

    def __init__(self, table: Table, progress: storing.Progress | None = None) -> None:
        self._count, self._texts = 0, [0] * len(table.columns)
        self._first: list[Row] = []
        self.table = replace(table, rows=self._watched(table, progress))

    def summary(self) -> dict[str, Any]:
        table = self.table
        for _ in table.rows:
            pass
        if table.columns and not any(self._texts):
            raise storing.no_text()
        return {
            "format": table.format,
            "segments": self._count,
            "has_ids": table.has_ids,
            "languages": [
                {"code": code, "label": table.labels.get(code, ""), "texts": texts}
                for code, texts in zip(table.columns, self._texts, strict=True)
            ],
            "metadata": list(table.metadata),
            "rows": [
                {
                    "id": row.id,
                    "texts": [text[:SHOWN_LENGTH] for text in row.texts],
                    "metadata": {
                        name: value[:SHOWN_LENGTH] for name, value in row.metadata.items()
                    },
                }
                for row in self._first
            ],
            "warnings": table.warnings,
        }

    def _watched(self, table: Table, progress: storing.Progress | None) -> Iterator[Row]:
        for self._count, row in enumerate(table.rows, 1):
            storing.check_count(self._count)
            if self._count <= FIRST_ROWS:
                self._first.append(row)
            for place, text in enumerate(row.texts):
                self._texts[place] += bool(text)
            if progress and not self._count % PROGRESS_EVERY:
                progress(self._count)
            yield row
