"""Choose as many pairs as can be aligned in bounded time and memory."""

import heapq
import zlib
from collections.abc import Iterable

from multitext.corpus.phrases.alignment import cells_of
from multitext.corpus.phrases.sentences import Sentence

MAX_PAIRS = 100_000
MAX_CELLS = 20_000_000
MAX_WORDS = 100
MAX_CHARACTERS = 2_000


def sample_pairs(
    pairs: Iterable[tuple[str, str]], max_pairs: int = MAX_PAIRS, max_cells: int = MAX_CELLS
) -> list[tuple[Sentence, Sentence]]:
    """An even sample that does not depend on the pairs' order. Overlong pairs are left out."""
    short = (pair for pair in pairs if max(map(len, pair)) <= MAX_CHARACTERS)
    chosen = []
    for texts in heapq.nsmallest(max_pairs, short, key=_lot):
        source, target = map(Sentence, texts)
        cells = cells_of(source.words, target.words)
        if cells and max(len(source.words), len(target.words)) <= MAX_WORDS:
            if (max_cells := max_cells - cells) < 0:
                break
            chosen.append((source, target))
    return chosen


def _lot(pair: tuple[str, str]) -> int:
    return zlib.crc32("\n".join(pair).encode())
