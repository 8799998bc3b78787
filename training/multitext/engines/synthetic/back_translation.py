"""Make training pairs of monolingual text: a model writes their sources."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from multitext.corpus.augmenting.copies import check_is_unmarked
from multitext.corpus.columns import column_of
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.engines.material import Direction
from multitext.engines.model import Model
from multitext.engines.synthetic.rewriting import batches, rewritten
from multitext.errors import RefusalError
from multitext.formats.marks import BACK_TRANSLATION, SYNTHETIC, machine_made_languages
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded

LENGTH_RATIO = 5
"""A translation so many times longer or shorter has looped or broken off, in any two scripts."""


def back_translate(
    table: Table, model: Model, direction: Direction, watcher: Watcher = UNWATCHED
) -> Table:
    """`direction` is the model's, and the pairs teach the opposite one. Other languages go."""
    at = column_of(table, direction.source)
    check_is_unmarked(table)
    translate = partial(model.translate, direction=direction)
    mark = {SYNTHETIC: f"{direction.target} {BACK_TRANSLATION}"}

    def rows() -> Iterator[Row]:
        for batch in batches(table, watcher, worded("Back-translating")):
            if any(direction.source in machine_made_languages(row) for row in batch):
                raise RefusalError(
                    worded(
                        "{source} is machine-made. Use what people wrote.", source=direction.source
                    )
                )
            for row, new in zip(batch, rewritten(batch, at, translate), strict=True):
                if fault := _fault(row.texts[at], new):
                    watcher.drop(row, fault, new)
                else:
                    watcher.changed(BACK_TRANSLATION, 1)
                    yield Row(row.id, [new, row.texts[at]], {**row.metadata, **mark})

    metadata = [*table.metadata, SYNTHETIC]
    return replace(table, columns=direction.backwards, rows=rows(), metadata=metadata, has_ids=True)


def _fault(text: str, new: str) -> str:
    if not new:
        return "empty"
    if new.casefold().split() == text.casefold().split():
        return "copy"
    return "" if 1 / LENGTH_RATIO <= len(new) / len(text) <= LENGTH_RATIO else "ratio"
