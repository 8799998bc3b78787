"""An n-gram language model with modified Kneser-Ney smoothing, on arrays.

An n-gram is known by a 64-bit hash of its word ids. One table holds several models, a column each.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]
Keys = NDArray[np.uint64]
Floats = NDArray[np.float32]

PADDING, START, END, UNKNOWN = range(4)
"""The ids that no word has."""
MIXER = np.uint64(0x9E3779B97F4A7C15)
EMPTY = np.iinfo(np.uint64).max
SLOTS_PER_KEY = 3


def extended(keys: Keys, words: Ids) -> Keys:
    """The keys of n-grams that have one more word at their start."""
    mixed: Keys = (keys ^ (keys >> np.uint64(29)) ^ words.astype(np.uint64)) * MIXER
    return mixed


def suffix_keys(grams: Ids) -> Keys:
    """For rows of n words, the keys of the last word, the last two, and so on: n rows."""
    keys = np.empty(grams.shape[::-1], np.uint64)
    previous = np.full(len(grams), MIXER)
    for length in range(len(keys)):
        keys[length] = previous = extended(previous, grams[:, -1 - length])
    return keys


@dataclass
class LanguageModels:
    keys: Keys
    """Sorted."""
    probabilities: Floats
    """For each key and model, the discounted share of its last word after the words before."""
    backoffs: Floats
    """For each key and model, the share that it leaves to the lower order as a context."""

    @classmethod
    def learn(
        cls, corpora: Sequence[Sequence[Sequence[int]]], order: int, words: int
    ) -> "LanguageModels":
        """One model for each corpus, over a vocabulary of so many word ids."""
        estimates = [_estimate(sentences, order, words) for sentences in corpora]
        keys = np.unique(np.concatenate([part[0] for each in estimates for part in each]))
        tables = np.zeros((len(keys), len(corpora)), "f4"), np.ones((len(keys), len(corpora)), "f4")
        for column, estimate in enumerate(estimates):
            for table, (known, values) in zip(tables, estimate, strict=True):
                table[np.searchsorted(keys, known), column] = values
        return cls(keys, *tables)

    def score(self, grams: Ids) -> Floats:
        """The log probability of each row's last word after its others, by each model."""
        order = grams.shape[1]
        rows = self._rows(np.concatenate([suffix_keys(grams), suffix_keys(grams[:, :-1])]))
        own, backoffs = self._table
        found, left = own.take(rows[:order], axis=0), backoffs.take(rows[order:], axis=0)
        probability = found[0]
        for length in range(1, order):
            probability = found[length] + left[length - 1] * probability
        scores: Floats = np.log(probability)
        return scores

    def _rows(self, keys: Keys) -> Ids:
        """Each key's row in the tables, or -1. Keys stand in order, at or after their slot."""
        slots, rows, shift = self._index
        wanted = keys.ravel()
        places = (wanted >> shift).astype(np.int64)
        behind = np.flatnonzero(slots.take(places) < wanted)
        while len(behind):
            places[behind] += 1
            behind = behind[slots.take(places[behind]) < wanted[behind]]
        return np.where(slots.take(places) == wanted, rows.take(places), -1).reshape(keys.shape)

    @cached_property
    def _index(self) -> tuple[Keys, NDArray[np.int32], np.uint64]:
        """A hash table, which is five times as quick as a binary search."""
        bits = (SLOTS_PER_KEY * len(self.keys)).bit_length()
        shift, counting = np.uint64(64 - bits), np.arange(len(self.keys))
        places = np.maximum.accumulate((self.keys >> shift).astype(np.int64) - counting) + counting
        size = max(2**bits, int(places[-1]) + 1) + 1
        slots, rows = np.full(size, EMPTY, np.uint64), np.zeros(size, np.int32)
        slots[places], rows[places] = self.keys, counting
        return slots, rows, shift

    @cached_property
    def _table(self) -> tuple[Floats, Floats]:
        """With a last row for the n-grams that were never seen."""
        last = ((0, 1), (0, 0))
        return np.pad(self.probabilities, last), np.pad(self.backoffs, last, constant_values=1)


Column = tuple[Keys, NDArray[np.float64]]


def _estimate(sentences: Sequence[Sequence[int]], order: int, words: int) -> tuple[Column, Column]:
    """The shares of the n-grams, and the backoffs of the contexts."""
    start = [PADDING] * (order - 2) + [START]
    text = np.fromiter(chain.from_iterable([*start, *each, END] for each in sentences), np.int64)
    grams = np.lib.stride_tricks.sliding_window_view(text, order)
    grams = grams[grams[:, -1] > START]
    shares, backoffs = [], []
    for length in range(order, 0, -1):
        # Below the top order, each row is a distinct longer n-gram, so this counts continuations.
        keys, first, counts = np.unique(
            suffix_keys(grams)[-1], return_index=True, return_counts=True
        )
        grams, discounts = grams[first], _discounts(counts)
        if length == 1:
            every = np.full(words, discounts.sum() / counts.sum() / words)
            every[grams[:, 0]] += (counts - discounts) / counts.sum()
            shares.append((suffix_keys(np.arange(words)[:, None])[0], every))
        else:
            contexts, context = np.unique(suffix_keys(grams[:, :-1])[-1], return_inverse=True)
            totals = np.bincount(context, counts)
            shares.append((keys, (counts - discounts) / totals[context]))
            backoffs.append((contexts, np.bincount(context, discounts) / totals))
        grams = grams[:, 1:]
    return _joined(shares), _joined(backoffs)


def _discounts(counts: Ids) -> NDArray[np.float64]:
    """Chen and Goodman's, for counts of one, two and more. A tiny corpus needs the bounds."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6)[1:5] + 1.0
    times = np.arange(1, 4)
    amounts = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:3]
    discounts: NDArray[np.float64] = np.clip(amounts, 0.1, times - 0.05)[np.minimum(counts, 3) - 1]
    return discounts


def _joined(columns: Sequence[Column]) -> Column:
    keys, values = zip(*columns, strict=True)
    return np.concatenate(keys), np.concatenate(values)
