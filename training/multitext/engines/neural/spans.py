"""Cut text that keeps its order into a few words at a time. A span of 0 words is a whole line."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel, Levenshtein

from multitext.engines.material import Pair

MAX_ALIGNED = 20_000
"""In characters. The time that aligning takes grows faster than the line."""


def split(line: str, span: int) -> list[str]:
    """Every second part is a span. The others are the space around them."""
    return re.split(rf"([^ \n]+(?: [^ \n]+){{0,{span - 1}}})", line) if span else ["", line, ""]


def distinct_spans(lines: Sequence[str], span: int) -> list[str]:
    return list(dict.fromkeys(each for line in lines for each in split(line, span)[1::2]))


def rewritten(line: str, span: int, rewrite: Callable[[str], str]) -> str:
    parts = split(line, span)
    parts[1::2] = map(rewrite, parts[1::2])
    return " ".join("".join(parts).splitlines())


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
