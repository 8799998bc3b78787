"""A text as a row of words, and the runs of them that can be a phrase."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from multitext.text.words import WORD, fold

JOINS_WORDS = regex.compile(r"\s*|[-'’\u2010\u2011\u0f0b]")


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        self._spans = [match.span() for match in WORD.finditer(text)]
        self.words = [fold(text[start:end]) for start, end in self._spans]

    def key(self, start: int, stop: int) -> str:
        """The form in which a run of words is compared."""
        return " ".join(self.words[start:stop])

    def as_written(self, start: int, stop: int) -> str:
        return self.text[self._spans[start][0] : self._spans[stop - 1][1]]

    def is_phrase(self, start: int, stop: int) -> bool:
        """Whether no punctuation, other than a hyphen or an apostrophe, parts these words."""
        return all(
            JOINS_WORDS.fullmatch(self.text, before[1], after[0])
            for before, after in pairwise(self._spans[start:stop])
        )

    def phrases(self, longest: int) -> Iterator[tuple[int, int]]:
        """Each phrase's start and stop, in the text's order."""
        for start in range(len(self.words)):
            for stop in range(start + 1, min(start + longest, len(self.words)) + 1):
                if self.is_phrase(start, stop):
                    yield start, stop
