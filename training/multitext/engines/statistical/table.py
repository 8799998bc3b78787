"""A phrase table, and the ways of translating one sentence that it offers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multitext.engines.statistical.extraction import Scored
from multitext.engines.statistical.ngrams import PADDING, Floats, Ids


@dataclass
class PhraseTable:
    sources: list[str]
    offsets: Ids
    """The rows of each source start here, and end where the next one's start."""
    targets: np.typing.NDArray[np.int32]
    """A row of word ids for each translation, padded at its end."""
    features: Floats
    orientations: Floats

    @classmethod
    def of(cls, scored: Scored, ids: Mapping[str, int], width: int) -> "PhraseTable":
        starts = {source: row for row, source in reversed(list(enumerate(scored.sources)))}
        sources = list(starts)[::-1]
        offsets = np.array([*map(starts.__getitem__, sources), len(scored.sources)], np.int64)
        targets = padded([[ids[w] for w in each.split()] for each in scored.targets], width)
        return cls(sources, offsets, targets.astype(np.int32), scored.features, scored.orientations)

    def rows_of(self, words: Sequence[str]) -> range:
        place = self._places.get(" ".join(words))
        return range(0) if place is None else range(*self.offsets[place : place + 2])

    @cached_property
    def _places(self) -> dict[str, int]:
        return {source: place for place, source in enumerate(self.sources)}


def padded(rows: Sequence[Sequence[int]], width: int) -> Ids:
    filled = [[*row, *[PADDING] * (width - len(row))] for row in rows]
    return np.array(filled, np.int64).reshape(len(rows), width)
