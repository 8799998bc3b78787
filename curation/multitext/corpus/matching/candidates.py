"""For each line, the few others that are worth an edit distance."""

from collections.abc import Iterator, Sequence

import numpy as np

from multitext.corpus.matching import grams
from multitext.corpus.matching.grams import Numbers
from multitext.corpus.watching import Watcher
from multitext.languages.wording import worded

RUNS = {12: 12, 5: 1}
"""Sizes and steps. Long runs are rare even in repetitive text. Short ones survive many edits, and
tell apart lines that differ only in a number."""
MARGIN = "\0" * 4
LOOKUPS_PER_LINE = 500
CANDIDATES_PER_LINE = 6


def likely_pairs(
    left: Sequence[str], right: Sequence[str], watcher: Watcher
) -> Iterator[tuple[Numbers, Numbers]]:
    """Yield lines of `left` with the lines of `right` that share most of their rare runs."""
    # A margin puts a line's first characters in as many runs as the others.
    left, right = ([MARGIN + line for line in lines] for lines in (left, right))
    chance = np.random.default_rng(0)
    indexes = []
    for size, step in RUNS.items():
        runs = grams.runs(right, size, step)
        indexes.append((size, grams.frequencies(runs), runs.T.tocsr()))
    for block in grams.blocks(0, len(left)):
        watcher.progress(worded("Comparing changed lines"), block.start, len(left))
        found = []
        for size, frequencies, index in indexes:
            runs = grams.runs(left[block], size)
            runs = grams.ranked(runs, frequencies[runs.indices])
            shared = grams.first(runs, _affordable(frequencies[runs.indices], runs.indptr)) @ index
            # Chance breaks ties, or the copies of a repeated line would all want the same few.
            scores = chance.integers(2**10, size=shared.nnz) - (shared.data.astype(np.int64) << 10)
            best = grams.first(grams.ranked(shared, scores + 2**31), CANDIDATES_PER_LINE)
            found.append((grams.rows_of(best) + block.start) * len(right) + best.indices)
        yield np.divmod(np.unique(np.concatenate(found)), len(right))
    watcher.progress(worded("Comparing changed lines"), len(left), len(left))


def _affordable(costs: Numbers, ends: Numbers) -> Numbers:
    """How many of each line's runs fit in its allowance, which keeps the time linear."""
    spent = np.concatenate([[0], costs.cumsum()])
    starts = ends[:-1]
    return np.asarray(spent.searchsorted(spent[starts] + LOOKUPS_PER_LINE, "right") - 1 - starts)
