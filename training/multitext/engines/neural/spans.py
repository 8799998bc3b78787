"""Cut text that keeps its order into a few words at a time. A span of 0 words is a whole line."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel, Levenshtein

from multitext.engines.material import Pair

MAX_ALIGNED = 20_000
"""In characters. The time that aligning takes grows faster than the line."""


class Spans:
    """Lines, cut for a network. Space and letters that it does not know lie between the spans."""

    def __init__(self, lines: Sequence[str], span: int, known: Iterable[str]) -> None:
        apart = set().union(*lines).difference(known) | {" ", "\n"}
        word = f"[^{re.escape(''.join(apart))}]+"
        pattern = re.compile(f"({word}(?: {word}){{0,{span - 1}}})") if span else None
        # Every second part is a span.
        self._lines = [pattern.split(line) if pattern else ["", line, ""] for line in lines]
        self.distinct = list(dict.fromkeys(each for parts in self._lines for each in parts[1::2]))

    def rewritten(self, changes: Mapping[str, str]) -> list[str]:
        lines = (
            "".join(changes.get(each, each) if at % 2 else each for at, each in enumerate(parts))
            for parts in self._lines
        )
        return [" ".join(line.splitlines()) for line in lines]


def aligned(pair: Pair, span: int) -> list[Pair]:
    """Cut both sides at spaces that answer to each other."""
    if not span or max(map(len, pair)) > MAX_ALIGNED:
        return [pair]
    source, target = (" ".join(re.findall(r"[^ \n]+", each)) for each in pair)
    cuts = [(-1, -1)]
    for at, other in _shared_spaces(source, target):
        if source.count(" ", cuts[-1][0] + 1, at) + 1 >= span:
            cuts.append((at, other))
    cuts.append((len(source), len(target)))
    return [(source[a + 1 : c], target[b + 1 : d]) for (a, b), (c, d) in pairwise(cuts)]


def _shared_spaces(source: str, target: str) -> Iterator[tuple[int, int]]:
    # Between scripts, little but spaces can match. If some must go without, lengths say which.
    opcodes = Indel.opcodes if source.count(" ") == target.count(" ") else Levenshtein.opcodes
    for block in opcodes(source, target).as_matching_blocks():
        for offset in range(block.size):
            if source[block.a + offset] == " ":
                yield block.a + offset, block.b + offset
