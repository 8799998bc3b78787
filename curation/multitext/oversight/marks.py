"""A text in pieces, some of them marked: as added, as removed or as found."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import regex
from rapidfuzz.distance import Indel

from multitext.text.words import WORD

# Whole words, because a mark inside one would part the letters of a joined script.
TOKEN = regex.compile(rf"{WORD.pattern}|.", regex.VERSION1 | regex.DOTALL)


class Piece(NamedTuple):
    text: str
    mark: Literal["", "added", "removed", "found"] = ""


def difference(before: str, after: str) -> list[Piece]:
    """Both texts in one. Changes with only a space between them read as one."""
    old, new = TOKEN.findall(before), TOKEN.findall(after)
    blocks = Indel.opcodes(old, new).as_matching_blocks()
    pieces, old_at, new_at = [], 0, 0
    for block in blocks:
        same = "".join(old[block.a : block.a + block.size])
        is_inside = block.a + block.b > 0 and block.a + block.size < len(old)
        if same == " " and is_inside:
            continue
        removed, added = "".join(old[old_at : block.a]), "".join(new[new_at : block.b])
        pieces += [Piece(removed, "removed"), Piece(added, "added"), Piece(same)]
        old_at, new_at = block.a + block.size, block.b + block.size
    return [each for each in pieces if each.text]


def with_found(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[Piece]:
    """The spans come in the order of their starts."""
    at = 0
    for start, end in spans:
        if end > max(at, start):
            yield Piece(text[at:start])
            yield Piece(text[max(at, start) : end], "found")
            at = end
    yield Piece(text[at:])
