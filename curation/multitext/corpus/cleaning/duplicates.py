"""Drop repeated rows, remembering sixteen bytes of each row that stays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from multitext.corpus.cleaning.steps import Batch, Faults, Filter, Knowledge
from multitext.corpus.counting import Counts
from multitext.corpus.matching.keys import bare
from multitext.languages.wording import worded


@dataclass(frozen=True)
class Duplicate(Filter):
    """Drop rows whose texts an earlier row has."""

    name = "duplicate"
    loose: bool = False
    """Whether to overlook case, tone marks, punctuation and spaces."""

    def judge(self, languages: Sequence[str], knowledge: Knowledge) -> Callable[[Batch], Faults]:
        seen = Seen()

        def faults(batch: Batch) -> Faults:
            sides = [batch.texts[each] for each in languages]
            keys = list(
                zip(*(map(bare, side) if self.loose else side for side in sides), strict=True)
            )
            numbers = np.array(batch.numbers)
            firsts = seen.firsts(np.fromiter(map(hash, keys), np.int64), numbers)
            for at in np.flatnonzero(firsts != numbers).tolist():
                if any(keys[at]):
                    yield at, worded("same as row {id}", id=firsts[at])

        return faults


class Seen:
    """Hashes in a few sorted arrays, which merge as they grow, so that adding stays cheap."""

    def __init__(self) -> None:
        self._runs: list[tuple[Counts, Counts]] = []

    def firsts(self, hashes: Counts, numbers: Counts) -> Counts:
        """For each hash, the number with which it first came, now or earlier."""
        distinct, first, inverse = np.unique(hashes, return_index=True, return_inverse=True)
        firsts, is_new = numbers[first], np.ones(len(distinct), bool)
        for known, known_numbers in self._runs:
            at = known.searchsorted(distinct).clip(max=len(known) - 1)
            found = known[at] == distinct
            firsts[found] = known_numbers[at[found]]
            is_new &= ~found
        if is_new.any():
            self._add(distinct[is_new], firsts[is_new])
        return firsts[inverse]

    def _add(self, hashes: Counts, numbers: Counts) -> None:
        while self._runs and len(self._runs[-1][0]) <= 2 * len(hashes):
            known, known_numbers = self._runs.pop()
            at = known.searchsorted(hashes)
            hashes, numbers = np.insert(known, at, hashes), np.insert(known_numbers, at, numbers)
        self._runs.append((hashes, numbers))
