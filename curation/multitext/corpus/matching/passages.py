"""Find sentences that stand word for word inside longer texts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from multitext.corpus.sentences.boundaries import sentences_of
from multitext.text.words import bare_words

Words = tuple[str, ...]
SHORTEST = 5
"""In words. A shorter sentence, such as `Thank you.`, turns up inside other texts by chance."""


def passages_of(text: str, language: str) -> list[Words]:
    """A text, and its sentences."""
    parts = dict.fromkeys([text, *sentences_of(text, language)]) if text else ()
    return [tuple(each) for each in map(bare_words, parts) if len(each) >= SHORTEST]


class Passages:
    """They are found by their first words, so that a search is linear."""

    def __init__(self, passages: Iterable[Words]) -> None:
        self._whole = set(passages)
        self._lengths = defaultdict(set)
        for each in self._whole:
            self._lengths[each[:SHORTEST]].add(len(each))

    def within(self, text: str) -> Iterator[Words]:
        found = tuple(bare_words(text)) if self._whole else ()
        return (
            passage
            for start in range(len(found) - SHORTEST + 1)
            for length in self._lengths.get(found[start : start + SHORTEST], ())
            if (passage := found[start : start + length]) in self._whole
        )
