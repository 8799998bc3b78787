"""Find the pairs whose source is most like a sentence, by BM25.

The memory's fuzzy match wants 70% likeness, which almost no new sentence has. An example helps
as soon as it shares a rare word.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import log

import numpy as np

from multitext.engines.material import Pair
from multitext.glossary.matching.inflection import plain_words

SATURATION, LENGTH_WEIGHT = 1.2, 0.75
LONGEST = 2_000
"""Characters on both sides together. A longer pair would cost more than it teaches."""


class Examples:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs = [pair for pair in pairs if sum(map(len, pair)) <= LONGEST]
        rows_with, lengths = defaultdict(list), np.ones(len(self.pairs))
        for row, (source, _) in enumerate(self.pairs):
            found = set(plain_words(source))
            lengths[row] += len(found)
            for word in found:
                rows_with[word].append(row)
        self.rows_with = {word: np.array(rows, np.int32) for word, rows in rows_with.items()}
        relative = lengths * len(lengths) / max(lengths.sum(), 1)
        self.weights = 1 / (1 + SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * relative))

    def nearest(self, line: str, count: int) -> list[Pair]:
        """The best comes last, next to the sentence. Any pair at least shows the script."""
        scores = np.zeros(len(self.pairs))
        for word in sorted(self.rows_with.keys() & plain_words(line)):
            rows = self.rows_with[word]
            scores[rows] += log(1 + (len(scores) - len(rows) + 0.5) / (len(rows) + 0.5))
        scores *= self.weights
        chosen = []
        for _ in range(min(count, len(scores))):
            best = scores.argmax()
            chosen.append(self.pairs[best])
            scores[best] = -1
        return chosen[::-1]
