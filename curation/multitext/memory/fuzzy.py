"""Find the pairs whose source resembles a text: sketches pick candidates, rapidfuzz scores them."""

from collections.abc import Iterator, Sequence
from math import ceil, isqrt
from pathlib import Path

import numpy as np
from rapidfuzz import fuzz, process

from multitext.memory.blocks import Block, Pair
from multitext.memory.sketches import Sketches, highest, sketch
from multitext.text.words import fold

MIN_SCORE = 70
MIN_CANDIDATES, MAX_CANDIDATES = 100, 2_000
SHORT_QUERY = 60  # characters


class FuzzyBlock(Block):
    def __init__(self, pairs: Sequence[Pair], folder: Path) -> None:
        sources = [fold(source) for source, _ in pairs]
        order = sorted(range(len(pairs)), key=lambda row: len(sources[row]))
        super().__init__([pairs[row] for row in order], folder)
        self.size = len(pairs)
        self.sketches = Sketches([sources[row] for row in order])
        self.memory += self.sketches.memory


def similar(blocks: Sequence[FuzzyBlock], text: str) -> Iterator[tuple[FuzzyBlock, Pair, int]]:
    """Pairs and their scores, best first. Among equals, those of earlier blocks come first."""
    query = fold(text)
    if not blocks or not query:
        return
    candidates = _candidates(blocks, query)
    sources = [block.texts[2 * row] for block, row in candidates]
    folded = [fold(source) for source in sources]
    found = process.extract(query, folded, scorer=fuzz.ratio, score_cutoff=MIN_SCORE, limit=None)
    # Only the very same text scores 100, so that nobody takes a match unread by mistake.
    scores = {at: 100 if sources[at] == text else min(score, 99) for _, score, at in found}
    for at in sorted(scores, key=lambda at: (-scores[at], at)):
        block, row = candidates[at]
        yield block, block.pair(row), round(scores[at])


def _candidates(blocks: Sequence[FuzzyBlock], query: str) -> list[tuple[FuzzyBlock, int]]:
    # The difference in length alone keeps any other text under the lowest score.
    shortest = ceil(len(query) * MIN_SCORE / (200 - MIN_SCORE))
    lengths = range(shortest, len(query) * (200 - MIN_SCORE) // MIN_SCORE + 1)
    # A short text can reach the lowest score by chance, with few runs in common: it needs more.
    for_length = MAX_CANDIDATES * SHORT_QUERY**2 // max(len(query), SHORT_QUERY) ** 2
    count = max(MIN_CANDIDATES, for_length, isqrt(sum(block.size for block in blocks)))
    [wanted] = sketch([query])
    picks = [block.sketches.likeliest(wanted, lengths, count) for block in blocks]
    rows = np.concatenate([rows for rows, _ in picks])
    owners = np.repeat(np.arange(len(blocks)), [len(rows) for rows, _ in picks])
    best = np.sort(highest(np.concatenate([likeness for _, likeness in picks]), count))
    chosen = zip(owners[best].tolist(), rows[best].tolist(), strict=True)
    return [(blocks[owner], row) for owner, row in chosen]
