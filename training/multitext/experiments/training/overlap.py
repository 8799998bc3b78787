"""Find the rows that hold a protected sentence: alone, nearly the same, or inside a paragraph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from multitext.corpus.overlap import Overlap, without_overlap
from multitext.corpus.sentences.boundaries import sentences_of
from multitext.experiments.corpora import FIRST_VERSION
from multitext.formats.table import Row, Table
from multitext.text.words import fold, words

Words = tuple[str, ...]
SHORTEST = 5
"""In words. A shorter sentence, such as `Thank you.`, turns up inside other texts by chance."""


def apart_from(protected: Sequence[Row], rows: Sequence[Row], columns: Sequence[str]) -> list[Row]:
    """The rows that overlap none of the protected ones. Both have a text for each column."""
    kept = _unlike(protected, rows, columns)
    for at, column in enumerate(columns):
        passages = Passages(each for row in protected for each in _passages(row.texts[at], column))
        kept = [row for row in kept if not any(passages.within(row.texts[at]))]
    return kept


def unseen_in(learned: Sequence[Row], rows: Sequence[Row], columns: Sequence[str]) -> list[Row]:
    """The other way round: the rows of which no sentence is among what was learned."""
    kept = _unlike(learned, rows, columns)
    for at, column in enumerate(columns):
        parts = [_passages(row.texts[at], column) for row in kept]
        passages = Passages(chain.from_iterable(parts))
        seen = {each for row in learned for each in passages.within(row.texts[at])}
        kept = [row for row, own in zip(kept, parts, strict=True) if seen.isdisjoint(own)]
    return kept


class Passages:
    """They are found by their first words, so that a search is linear."""

    def __init__(self, passages: Iterable[Words]) -> None:
        self._whole = set(passages)
        self._lengths = defaultdict(set)
        for each in self._whole:
            self._lengths[each[:SHORTEST]].add(len(each))

    def within(self, text: str) -> Iterator[Words]:
        found = _words(text) if self._whole else ()
        return (
            passage
            for start in range(len(found) - SHORTEST + 1)
            for length in self._lengths.get(found[start : start + SHORTEST], ())
            if (passage := found[start : start + length]) in self._whole
        )


def _unlike(others: Sequence[Row], rows: Sequence[Row], columns: Sequence[str]) -> list[Row]:
    return list(without_overlap(Table(columns, rows), Table(columns, others), Overlap()).rows)


def _passages(text: str, column: str) -> list[Words]:
    """A text, and its sentences."""
    parts = {text, *sentences_of(text, column.removesuffix(FIRST_VERSION))} if text else ()
    return [each for each in map(_words, parts) if len(each) >= SHORTEST]


def _words(text: str) -> Words:
    return tuple(words(fold(text, keep_marks=False)))
