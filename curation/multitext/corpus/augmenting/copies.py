"""Put changed copies of rows into a table, marked as synthetic."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from multitext.corpus.columns import column_of
from multitext.corpus.watching import Watcher
from multitext.errors import RefusalError
from multitext.formats.marks import ORIGINAL, SYNTHETIC
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded
from multitext.text.typed import MAX_LENGTH, is_blank

MAX_COPIES = 20

Made = tuple[Row, Mapping[str, str]]
"""A row, and its new texts with the operation that made each."""


def with_copies(
    table: Table, language: str, made: Iterable[Made], watcher: Watcher, *, keep_originals: bool
) -> Table:
    """The rows made of row 7 follow it, as 7+1, 7+2 and so on."""
    at = column_of(table, language)
    check_is_unmarked(table)

    def rows() -> Iterator[Row]:
        for row, new in made:
            marks = {**row.metadata, ORIGINAL: row.id}
            if keep_originals:
                yield row._replace(metadata=marks)
            elif not new:
                watcher.drop(row, "unchanged", worded("No operation changes this text."))
            for number, (text, operation) in enumerate(new.items(), 1):
                watcher.changed(operation, 1)
                texts = [*row.texts[:at], text, *row.texts[at + 1 :]]
                yield Row(
                    f"{row.id}+{number}", texts, marks | {SYNTHETIC: f"{language} {operation}"}
                )

    metadata = [*table.metadata, ORIGINAL, SYNTHETIC]
    return replace(table, rows=rows(), metadata=metadata, has_ids=True)


def check_is_unmarked(table: Table) -> None:
    if taken := {SYNTHETIC, ORIGINAL}.intersection(table.metadata):
        raise RefusalError(
            worded(
                "The corpus has the metadata {field}, with which augmented rows are marked. "
                "Augment the original corpus, or rename that field.",
                field=repr(min(taken)),
            )
        )


def check_amounts(copies: int, rate: float) -> None:
    if not 1 <= copies <= MAX_COPIES:
        raise RefusalError(worded("Make from 1 to {limit} copies of a row.", limit=MAX_COPIES))
    if not 0 < rate <= 1:
        raise RefusalError(worded("The rate is a share of the words, above 0 and up to 1."))


def is_usable(new: str, original: str) -> bool:
    return new.strip() != original.strip() and len(new) <= MAX_LENGTH and not is_blank(new)
