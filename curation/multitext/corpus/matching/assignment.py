"""Pair changed lines at the least total edit distance.

Each reference line has a limit. Leaving it unmatched costs one edit more than that, so that no
line is ever forced on an unrelated one.
"""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from multitext.corpus.counting import lengths_of
from multitext.corpus.matching import grams
from multitext.corpus.matching.candidates import likely_pairs
from multitext.corpus.matching.grams import Numbers
from multitext.corpus.watching import Watcher

EVERY_PAIR_LINES, EVERY_PAIR_CHARACTERS = 2_000, 400_000
"""Up to these sizes the answer is exact. Beyond them, only likely pairs are weighed."""
FIRST_REACH = 8
SEARCHES = 3


def closest_pairs(
    reference: Sequence[str], lines: Sequence[str], percent: int, watcher: Watcher
) -> dict[int, int]:
    """The line for each reference line that has one within `percent` of its length in edits."""
    pairs: dict[int, int] = {}
    rows, columns = list(range(len(reference))), list(range(len(lines)))
    for _ in range(SEARCHES):
        left, right = [reference[row] for row in rows], [lines[column] for column in columns]
        if not (left and right):
            break
        limits = lengths_of(left) * percent // 100
        is_small = _is_small(left, right)
        found = _exact(left, right, limits) if is_small else _likely(left, right, limits, watcher)
        pairs |= {rows[row]: columns[column] for row, column in found.items()}
        if is_small or not found:
            break
        rows = [row for row in rows if row not in pairs]
        columns = sorted(set(columns).difference(pairs.values()))
    return pairs


def _is_small(left: Sequence[str], right: Sequence[str]) -> bool:
    cells = sum(map(len, left)) * sum(map(len, right))
    return len(left) * len(right) <= EVERY_PAIR_LINES**2 and cells <= EVERY_PAIR_CHARACTERS**2


def _exact(left: Sequence[str], right: Sequence[str], limits: Numbers) -> dict[int, int]:
    """Look a few edits far at first, which is quick, and further for the lines that need it.

    What lies beyond a line's reach costs at least as much as leaving it unmatched does here. So
    the pairing is the best of all once only lines that were searched in full are left over.
    """
    reach = np.minimum(limits, FIRST_REACH)
    distances = np.empty((len(left), len(right)), np.int32)
    wanting = list(range(len(left)))
    while wanting:
        distances[wanting] = cdist(
            [left[row] for row in wanting],
            right,
            scorer=Levenshtein.distance,
            score_cutoff=int(reach[wanting].max()),
        )
        rows, columns = np.nonzero(distances <= reach[:, None])
        pairs = _cheapest(rows, columns, distances[rows, columns], reach, len(right))
        wanting = [row for row in np.flatnonzero(reach < limits).tolist() if row not in pairs]
        reach[wanting] = limits[wanting]
    return pairs


def _likely(
    left: Sequence[str], right: Sequence[str], limits: Numbers, watcher: Watcher
) -> dict[int, int]:
    related = []
    for rows, columns in likely_pairs(left, right, watcher):
        distances = grams.distances(left, rows, right, columns, limits[rows])
        related.append(np.stack([rows, columns, distances])[:, distances <= limits[rows]])
    rows, columns, distances = np.concatenate(related, axis=1)
    return _cheapest(rows, columns, distances, limits, len(right))


def _cheapest(
    rows: Numbers, columns: Numbers, distances: Numbers, limits: Numbers, width: int
) -> dict[int, int]:
    """Each row gets a column of its own that stands for no match. The solver takes no zero cost."""
    waiting, rows = np.unique(rows, return_inverse=True)
    own = np.arange(len(waiting))
    costs = np.concatenate([distances, limits[waiting] + 1]) + 1
    cells = np.concatenate([rows, own]), np.concatenate([columns, width + own])
    matrix = csr_array((costs, cells), (len(own), width + len(own)))
    rows, columns = min_weight_full_bipartite_matching(matrix)
    real = columns < width
    return dict(zip(waiting[rows[real]].tolist(), columns[real].tolist(), strict=True))
