"""Word alignment: which words of a sentence translate which words of its translation.

IBM Model 1 starts the translation tables, and fast_align's prior for the diagonal refines them.
The two directions train together and count a link only as far as both believe it, which keeps a
rare word from claiming its neighbours. Nothing is random: the same pairs give the same links.

Memory grows with the cells, a pair's source words times its target words: see `cells_of`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multitext.corpus.phrases.links import Links, grow_diag_final_and

Words = Sequence[str]
Floats = NDArray[np.float32]
Ids = NDArray[np.int32]

TENSIONS = (0, 0, 0, 5, 5, 5)
"""For each round of training, how strongly links are drawn to the diagonal. 0 is Model 1."""
UNALIGNED = 0.02
"""The prior probability that a word translates nothing."""
SMOOTHING = 1e-4
CELLS_PER_BATCH = 200_000
PADDING = 0
SOURCE_AXIS, TARGET_AXIS = 1, 2


def cells_of(source: Words, target: Words) -> int:
    return len(source) * len(target)


def align(pairs: Sequence[tuple[Words, Words]]) -> Iterator[tuple[int, Links]]:
    """The index and the links of each pair that has words on both sides, in no set order."""
    if not any(cells_of(*pair) for pair in pairs):
        return
    model = _Model(pairs)
    for tension in TENSIONS:
        model.train(tension)
    for batch in model.batches:
        forward, backward = model.posteriors(batch, TENSIONS[-1])
        sources, targets = _best(forward, SOURCE_AXIS), _best(backward, TARGET_AXIS)
        for row, index in enumerate(batch.indexes):
            one_way = {(i, j) for j, i in enumerate(sources[row]) if i >= 0}
            other_way = {(i, j) for i, j in enumerate(targets[row]) if j >= 0}
            yield index, grow_diag_final_and(one_way, other_way)


@dataclass
class _Batch:
    """Pairs of about the same lengths. Each array's axes are pair, source word, target word."""

    indexes: list[int]
    sources: Ids
    targets: Ids
    cells: Ids
    """Each cell's place in the translation tables."""


class _Direction:
    """The probability of a word on one side, given a word on the other or given none."""

    def __init__(self, given: Ids, words: Ids) -> None:
        self.given = given
        self.size = int(words.max()) + 1
        self.is_real = (given != PADDING) & (words != PADDING)
        self.table: Floats = self.is_real / np.float32(self.size)
        self.unaligned = np.full(self.size, 1 / self.size, np.float32)

    def posterior(self, cells: Ids, words: Ids, prior: Floats, axis: int) -> Floats:
        linked: Floats = self.table[cells] * prior
        linked *= (1 - UNALIGNED) / prior.sum(axis, keepdims=True)
        linked /= linked.sum(axis, keepdims=True) + UNALIGNED * self.unaligned[words]
        return linked

    def estimate(self, counts: Floats, unaligned: Floats) -> None:
        totals = np.bincount(self.given, counts).astype(np.float32) + SMOOTHING * self.size
        self.table = self.is_real * (counts + SMOOTHING) / totals[self.given]
        self.unaligned = (unaligned + SMOOTHING) / (unaligned[1:].sum() + SMOOTHING * self.size)


class _Model:
    def __init__(self, pairs: Sequence[tuple[Words, Words]]) -> None:
        groups = list(_groups(pairs))
        sources = _numbered([source for source, _ in pairs], groups)
        targets = _numbered([target for _, target in pairs], groups)
        met = _distinct(np.concatenate([_distinct(each) for each in map(_codes, sources, targets)]))
        self.batches = [
            _Batch(group, source[:, :, None], target[:, None, :], _places(met, source, target))
            for group, source, target in zip(groups, sources, targets, strict=True)
        ]
        source_words, target_words = (met >> 32).astype(np.int32), met.astype(np.int32)
        self.forward = _Direction(source_words, target_words)
        self.backward = _Direction(target_words, source_words)

    def posteriors(self, batch: _Batch, tension: float) -> tuple[Floats, Floats]:
        distance = np.abs(_along(batch.sources, SOURCE_AXIS) - _along(batch.targets, TARGET_AXIS))
        prior = np.exp(-tension * distance)
        of_sources, of_targets = (
            prior * (ids != PADDING) for ids in (batch.sources, batch.targets)
        )
        return (
            self.forward.posterior(batch.cells, batch.targets, of_sources, SOURCE_AXIS),
            self.backward.posterior(batch.cells, batch.sources, of_targets, TARGET_AXIS),
        )

    def train(self, tension: float) -> None:
        """One round of expectation and maximization."""
        counts = np.zeros_like(self.forward.table)
        lone_targets = np.zeros_like(self.forward.unaligned)
        lone_sources = np.zeros_like(self.backward.unaligned)
        for batch in self.batches:
            forward, backward = self.posteriors(batch, tension)
            agreed = forward * backward
            np.add.at(counts, batch.cells.ravel(), agreed.ravel())
            np.add.at(lone_targets, batch.targets.ravel(), _rest(agreed, SOURCE_AXIS).ravel())
            np.add.at(lone_sources, batch.sources.ravel(), _rest(agreed, TARGET_AXIS).ravel())
        self.forward.estimate(counts, lone_targets)
        self.backward.estimate(counts, lone_sources)


def _groups(pairs: Sequence[tuple[Words, Words]]) -> Iterator[list[int]]:
    by_lengths = defaultdict(list)
    for index, (source, target) in enumerate(pairs):
        if source and target:
            by_lengths[len(source) // 4, len(target) // 4].append(index)
    for indexes in by_lengths.values():
        size = max(1, CELLS_PER_BATCH // max(cells_of(*pairs[index]) for index in indexes))
        for start in range(0, len(indexes), size):
            yield indexes[start : start + size]


def _numbered(sentences: Sequence[Words], groups: Sequence[list[int]]) -> list[Ids]:
    """For each group, a row of word ids for each sentence, padded to the longest."""
    ids: defaultdict[str, int] = defaultdict(lambda: len(ids) + 1)
    arrays = []
    for group in groups:
        array = np.full((len(group), max(len(sentences[i]) for i in group)), PADDING, np.int32)
        for row, index in zip(array, group, strict=True):
            row[: len(sentences[index])] = [ids[word] for word in sentences[index]]
        arrays.append(array)
    return arrays


def _codes(sources: Ids, targets: Ids) -> NDArray[np.int64]:
    """One number for each cell's two words."""
    return sources[:, :, None].astype(np.int64) << 32 | targets[:, None, :]


def _distinct(codes: NDArray[np.int64]) -> NDArray[np.int64]:
    """Sorted, in place: `np.unique` would copy the largest array that training needs."""
    codes = codes.ravel()
    codes.sort()
    return codes.compress(np.append(True, codes[1:] != codes[:-1]))


def _places(met: NDArray[np.int64], sources: Ids, targets: Ids) -> Ids:
    return np.searchsorted(met, _codes(sources, targets)).astype(np.int32)


def _along(ids: Ids, axis: int) -> Floats:
    """How far into its sentence each word stands, from 0 to 1."""
    is_word = ids != PADDING
    shares: Floats = (is_word.cumsum(axis) - 0.5) / is_word.sum(axis, keepdims=True)
    return shares.astype(np.float32)


def _rest(posterior: Floats, axis: int) -> Floats:
    """The probability that each word is linked to none."""
    rest: Floats = np.maximum(1 - posterior.sum(axis), 0)
    return rest


def _best(posterior: Floats, axis: int) -> list[list[int]]:
    """For each word, the position of its likeliest partner, or -1 if none is likelier."""
    is_linked = posterior.max(axis) > _rest(posterior, axis)
    positions: list[list[int]] = np.where(is_linked, posterior.argmax(axis), -1).tolist()
    return positions
