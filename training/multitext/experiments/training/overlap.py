"""Find the rows that hold a protected sentence: alone, nearly the same, or inside a paragraph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from multitext.corpus.overlap import Overlap, without_overlap
from multitext.corpus.sentences.boundaries import sentences_of
from multitext.formats.table import Row, Table
from multitext.text.words import fold, words

SHORTEST = 5
"""In words. A shorter sentence, such as `Thank you.`, turns up inside other texts by chance."""


def apart_from(
    protected: Sequence[Row], rows: Sequence[Row], languages: Sequence[str]
) -> list[Row]:
    """The rows that overlap none of the protected ones. Both have a text for each language."""
    kept = list(
        without_overlap(Table(languages, rows), Table(languages, protected), Overlap()).rows
    )
    for at, language in enumerate(languages):
        passages = Passages((row.texts[at] for row in protected), language)
        kept = [row for row in kept if not passages.are_in(row.texts[at])]
    return kept


class Passages:
    """Texts and their sentences, found by their first words so that a search is linear."""

    def __init__(self, texts: Iterable[str], language: str) -> None:
        self._whole = {each for text in texts for each in _passages(text, language)}
        self._lengths = defaultdict(set)
        for each in self._whole:
            self._lengths[each[:SHORTEST]].add(len(each))

    def are_in(self, text: str) -> bool:
        found = _words(text) if self._whole else ()
        return any(
            found[start : start + length] in self._whole
            for start in range(len(found) - SHORTEST + 1)
            for length in self._lengths.get(found[start : start + SHORTEST], ())
        )


def _passages(text: str, language: str) -> Iterator[tuple[str, ...]]:
    parts = map(_words, {text, *sentences_of(text, language)})
    return (each for each in parts if len(each) >= SHORTEST)


def _words(text: str) -> tuple[str, ...]:
    return tuple(words(fold(text, keep_marks=False)))
