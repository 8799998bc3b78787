"""Add a machine-made language to a corpus: a translation or a transliteration."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from multitext.corpus.columns import column_of
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.engines.material import Direction
from multitext.engines.model import Model
from multitext.engines.synthetic.rewriting import batches, rewritten
from multitext.errors import RefusalError
from multitext.formats.marks import MACHINE_MADE, as_machine_made
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded


def add_language(
    table: Table, model: Model, direction: Direction, watcher: Watcher = UNWATCHED, code: str = ""
) -> Table:
    """The new language is the last column, under `code` or else as the model names it."""
    at, code = column_of(table, direction.source), code or direction.target
    if code in table.columns:
        raise RefusalError(
            worded(
                "The corpus has {code} already. Give another code, such as {code}_mt.", code=code
            )
        )
    translate = partial(model.translate, direction=direction)

    def rows() -> Iterator[Row]:
        for batch in batches(table, watcher, worded("Translating")):
            for row, new in zip(batch, rewritten(batch, at, translate), strict=True):
                if row.texts[at] and not new:
                    watcher.doubt(row, "empty", worded("The model gave no text."))
                yield as_machine_made(row._replace(texts=[*row.texts, new]), code)

    metadata = list(dict.fromkeys([*table.metadata, MACHINE_MADE]))
    return replace(table, columns=[*table.columns, code], rows=rows(), metadata=metadata)
