"""A text as a row of words, and the runs of them that can be a phrase."""

import sys
from array import array
from collections.abc import Iterator

import regex

from multitext.text.words import WORD, fold

JOINS_WORDS = regex.compile(r"\s*|[-'’\u2010\u2011\u0f0b]")


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        # Learning holds a million words at once, so none gets an object of its own.
        matches = list(WORD.finditer(text))
        self._starts = array("I", [match.start() for match in matches])
        self._ends = array("I", [match.end() for match in matches])
        self.words = [sys.intern(fold(match[0])) for match in matches]

    def key(self, start: int, stop: int) -> str:
        """The form in which a run of words is compared."""
        return " ".join(self.words[start:stop])

    def as_written(self, start: int, stop: int) -> str:
        return self.text[self._starts[start] : self._ends[stop - 1]]

    def is_phrase(self, start: int, stop: int) -> bool:
        """Whether no punctuation, other than a hyphen or an apostrophe, parts these words."""
        return all(
            JOINS_WORDS.fullmatch(self.text, self._ends[word - 1], self._starts[word])
            for word in range(start + 1, stop)
        )

    def phrases(self, longest: int) -> Iterator[tuple[int, int]]:
        """Each phrase's start and stop, in the text's order."""
        for start in range(len(self.words)):
            for stop in range(start + 1, min(start + longest, len(self.words)) + 1):
                if self.is_phrase(start, stop):
                    yield start, stop
