"""Guess quickly which of many texts resemble a query.

A text's sketch has 512 bits, and each run of three characters sets one of them. Texts that
differ by a typo, an ending or a word still share most runs, in any script, with or without
spaces. Comparing two sketches takes eight ANDs, so a million can be compared in one pass.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

BITS = 512
AT_ONCE = 1024  # texts, so that the work stays in the processor's cache
SHORT = 48  # characters; a typo in a shorter text leaves too few runs of three
SCATTER = np.uint32(0x9E3779B1)  # odd, and near 2**32 over the golden ratio


def sketch(texts: Sequence[str]) -> NDArray[np.uint64]:
    """A row of words for each text."""
    lengths = np.array([len(text) + 2 for text in texts])
    joined = "".join(f" {text} " for text in texts) + "  "
    codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
    twos = (codes[:-2] * SCATTER ^ codes[1:-1]) * SCATTER
    threes = (twos ^ codes[2:]) * SCATTER
    # A run that reaches into the next text repeats the run before it.
    ends = np.cumsum(lengths)
    twos[ends - 1] = twos[ends - 2]
    threes[ends - 1] = threes[ends - 2] = threes[ends - 3]
    rows = np.repeat(np.arange(len(texts)) * BITS, lengths)
    short = np.repeat(lengths <= SHORT, lengths)
    bits = np.zeros(len(texts) * BITS, bool)
    bits[rows + threes // (2**32 // BITS)] = True
    bits[rows[short] + twos[short] // (2**32 // BITS)] = True
    return np.packbits(bits).view(np.uint64).reshape(len(texts), -1)


class Sketches:
    """The sketches of texts that come shortest first."""

    def __init__(self, texts: Sequence[str]) -> None:
        parts = [sketch(texts[at : at + AT_ONCE]) for at in range(0, len(texts), AT_ONCE)]
        self._words = np.ascontiguousarray(np.concatenate(parts).T)
        self._lengths = np.array([len(text) for text in texts])
        self._ones = np.bitwise_count(self._words).sum(axis=0, dtype=np.float32)
        self._weights = 1 / np.sqrt(self._ones * (BITS + 1 - self._ones))
        arrays = (self._words, self._lengths, self._ones, self._weights)
        self.memory = sum(each.nbytes for each in arrays)

    def likeliest(
        self, query: NDArray[np.uint64], lengths: range, count: int
    ) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """Of the texts of such lengths, the `count` most like a sketch: rows, and likenesses."""
        start, stop = self._lengths.searchsorted([lengths.start, lengths.stop])
        shared = np.zeros(stop - start, np.uint16)
        for words, word in zip(self._words, query, strict=True):
            shared += np.bitwise_count(words[start:stop] & word)
        # A correlation, because a long text shares many bits by chance alone.
        by_chance = self._ones[start:stop] * (int(np.bitwise_count(query).sum()) / BITS)
        likeness = (shared - by_chance) * self._weights[start:stop]
        rows = highest(likeness, count)
        return start + rows, likeness[rows]


def highest(values: NDArray[np.float32], count: int) -> NDArray[np.intp]:
    """Where the `count` highest values are, in no order."""
    return np.arange(len(values)) if len(values) <= count else values.argpartition(-count)[-count:]
