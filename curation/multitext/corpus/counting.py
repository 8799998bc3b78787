"""Count the words and letters of many texts at once.

Each character is classed once, by the same functions that the workspace uses for one text.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache
from typing import Any, SupportsInt

import numpy as np
from numpy.typing import NDArray

from multitext.checks.likeness import size_of
from multitext.checks.rules import LETTER_WEIGHTS
from multitext.languages.wording import worded_plural
from multitext.text.words import words

Counts = NDArray[np.int64]

UNSEEN = -1


class Unit(StrEnum):
    WORDS = "words"
    LETTERS = "letters"
    """Letters and digits, without tone marks. A Chinese character counts as three."""
    CHARACTERS = "characters"

    def counted(self, size: SupportsInt) -> str:
        count = int(size)
        match self:
            case Unit.WORDS:
                return worded_plural("{count} word", "{count} words", count, count=count)
            case Unit.LETTERS:
                return worded_plural("{count} letter", "{count} letters", count, count=count)
        return worded_plural("{count} character", "{count} characters", count, count=count)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def lengths_of(texts: Sequence[str]) -> Counts:
    return np.fromiter(map(len, texts), np.int64, len(texts))


class Weights:
    """A number from 0 to 32,767 for each character, worked out when it is first met."""

    def __init__(self, weigh: Callable[[str], int]) -> None:
        self._weigh = weigh
        self._table = np.full(0x110000, UNSEEN, np.int16)

    def of(self, points: NDArray[np.intp]) -> NDArray[np.int16]:
        weights = self._table.take(points)
        if weights.min(initial=0) == UNSEEN:
            for point in np.unique(points[weights == UNSEEN]).tolist():
                self._table[point] = self._weigh(chr(point))
            weights = self._table.take(points)
        return weights


@cache
def weights_by(weigh: Callable[[str], int]) -> Weights:
    return Weights(weigh)


class Tally:
    """Texts as one array of characters, with a line break after each."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._lengths = lengths_of(texts)
        self._starts = (self._lengths + 1).cumsum() - self._lengths - 1
        self._points = code_points("\n".join([*texts, ""])).astype(np.intp)

    def total(self, weights: Weights) -> Counts:
        """The sum for each text."""
        found = weights.of(self._points)
        found[self._starts + self._lengths] = 0
        return self._sums(found)

    def texts_at(self, places: Sequence[int]) -> Counts:
        """The index of the text that holds each of these characters."""
        return np.asarray(self._starts.searchsorted(places, "right") - 1)

    def count(self, unit: Unit) -> Counts:
        if unit == Unit.CHARACTERS:
            return self._lengths
        if unit == Unit.LETTERS:
            return self.total(weights_by(_size))
        kinds = weights_by(_words_if_doubled).of(self._points)
        starts_word = kinds > 0
        starts_word[1:] &= (kinds[1:] != 1) | (kinds[:-1] != 1)
        return self._sums(starts_word)

    def _sums(self, values: NDArray[Any]) -> Counts:
        sums: Counts = np.add.reduceat(values, self._starts, dtype=np.int64)
        return sums


def _words_if_doubled(character: str) -> int:
    """0 for what parts words, 1 for a letter, 2 for a character that is a word by itself."""
    return len(words(character * 2))


def _size(character: str) -> int:
    return size_of(character, LETTER_WEIGHTS)
