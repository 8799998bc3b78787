"""Every pair of near-duplicates, found exactly.

A text is cut into tiles, of which an edit spoils at most one. So only the texts that hold enough
of its rarest tiles need to be compared with it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from multitext.corpus.counting import lengths_of
from multitext.corpus.matching import grams
from multitext.corpus.matching.grams import Numbers
from multitext.corpus.watching import Watcher
from multitext.errors import RefusalError
from multitext.languages.wording import worded

TILE = 5
LOWEST_SIMILARITY = 85
"""Below this, a text may have no more tiles than edits."""
SPARE_TILES = 4
INDEXED_AT_ONCE = 20_000
COMPARISONS, COMPARISONS_PER_TEXT = 20_000_000, 200


class Pairs(NamedTuple):
    longer: Numbers
    shorter: Numbers
    distances: Numbers


def check_similarity(percent: int) -> None:
    if not LOWEST_SIMILARITY <= percent <= 100:
        raise RefusalError(
            worded("The similarity must be from {least} to 100 percent.", least=LOWEST_SIMILARITY)
        )


def near_pairs(
    longer: Sequence[str], shorter: Sequence[str], similarity: int, watcher: Watcher
) -> Iterator[Pairs]:
    """Pair texts of `longer` with those of `shorter` that are similar, and not longer.

    Both are sorted by length. Similarity is the percentage of the longer text that needs no edit.
    Identical texts, which a dictionary finds faster, are not all among the pairs.
    """
    lengths = lengths_of(longer)
    limits = lengths * (100 - similarity) // 100
    if not (shorter and limits.any()):
        return
    allowance = COMPARISONS + COMPARISONS_PER_TEXT * (len(longer) + len(shorter))
    for rows, columns in _candidates(longer, shorter, limits, watcher):
        allowance -= len(rows)
        if allowance < 0:
            raise RefusalError(
                worded(
                    "Too many lines are alike to compare them all. With a similarity of 100, only "
                    "lines with the same letters count."
                )
            )
        found = grams.distances(longer, rows, shorter, columns, limits[rows])
        near = found <= limits[rows]
        yield Pairs(rows[near], columns[near], found[near])


def _candidates(
    longer: Sequence[str], shorter: Sequence[str], limits: Numbers, watcher: Watcher
) -> Iterator[tuple[Numbers, Numbers]]:
    lengths, other_lengths = lengths_of(longer), lengths_of(shorter)
    frequencies = grams.frequencies(grams.runs(shorter, TILE, step=TILE))
    for part in grams.blocks(int(limits.searchsorted(1)), len(longer), INDEXED_AT_ONCE):
        watcher.progress("Comparing", part.start, len(longer))
        tiles = grams.runs(longer[part], TILE, step=TILE)
        rarest = grams.first(
            grams.ranked(tiles, frequencies[tiles.indices]), limits[part] + SPARE_TILES
        )
        needed = np.diff(rarest.indptr) - limits[part]
        index = rarest.T.tocsr()
        start = other_lengths.searchsorted((lengths[part] - limits[part]).min())
        stop = other_lengths.searchsorted(lengths[part.stop - 1], "right")
        for block in grams.blocks(int(start), int(stop)):
            shared = grams.runs(shorter[block], TILE) @ index
            enough = shared.data >= needed[shared.indices]
            rows = shared.indices[enough] + part.start
            columns = grams.rows_of(shared)[enough] + block.start
            excess = lengths[rows] - other_lengths[columns]
            fits = (excess >= 0) & (excess <= limits[rows])
            yield rows[fits], columns[fits]
    watcher.progress("Comparing", len(longer), len(longer))
