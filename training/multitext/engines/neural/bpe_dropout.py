"""BPE-dropout (Provilkov et al., 2020), within each piece of the usual segmentation.

SentencePiece's own differs between processes whatever its seed, so a run could not be resumed.
"""

from itertools import pairwise
from random import Random

from multitext.engines.neural.vocabulary import Vocabulary

SPELLINGS = 32


class BpeDropout:
    def __init__(self, vocabulary: Vocabulary, share: float) -> None:
        self._ranks, self._share, self._chance = vocabulary.text_pieces, share, Random(0)  # noqa: S311
        self._spellings = [[[number]] * SPELLINGS for number in range(len(vocabulary.pieces))]
        for piece, number in self._ranks.items():
            self._spellings[number] = [self._spell(piece) for _ in range(SPELLINGS)]

    def __call__(self, ids: list[int], chance: Random) -> list[int]:
        spellings, draw = self._spellings, chance.random
        return [part for each in ids for part in spellings[each][int(draw() * SPELLINGS)]]

    def _spell(self, piece: str) -> list[int]:
        parts = list(piece)
        while merges := [
            (self._ranks[left + right], at)
            for at, (left, right) in enumerate(pairwise(parts))
            if left + right in self._ranks and self._chance.random() >= self._share
        ]:
            _, at = min(merges)
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return [self._ranks[part] for part in parts]
