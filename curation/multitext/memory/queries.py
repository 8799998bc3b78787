"""Search the pairs of the organization in scope."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from multitext.datasets.held_out import held_out
from multitext.memory.concordance import ConcordanceBlock
from multitext.memory.indexes import BusyError, blocks_of

MAX_QUERY_LENGTH = 5_000
SIDES = ("source", "target")


@dataclass(frozen=True)
class Match:
    source: str
    target: str
    score: int
    origin: str


@dataclass(frozen=True)
class Hit:
    source: str
    target: str
    origin: str
    side: str
    start: int
    end: int


Found = TypeVar("Found", Match, Hit)


def look_up(
    source: str, target: str, texts: Sequence[str], limit: int, own: int | None = None
) -> list[list[Match]]:
    """For each text, the pairs whose source is at least 70% like it, best first."""
    from multitext.memory.fuzzy import FuzzyBlock, similar  # an idle server does without numpy

    origins = blocks_of(FuzzyBlock, source, target, own)
    is_held_out = held_out(source, target, own)

    def matches(text: str) -> list[Match]:
        found = similar(list(origins), text) if len(text) <= MAX_QUERY_LENGTH else ()
        usable = (Match(*pair, n, origins[b]) for b, pair, n in found if not is_held_out(*pair))
        return _distinct(usable, limit)

    return [matches(text) for text in texts]


def matches_for(
    source: str, target: str, texts: Sequence[str], limit: int = 3, own: int | None = None
) -> list[list[Match]]:
    """As `look_up`, for help that can do without matches while many wait for the memory."""
    try:
        return look_up(source, target, texts, limit, own)
    except BusyError:
        return [[] for _ in texts]


def concordance(source: str, target: str, part: str, *, keep_marks: bool, limit: int) -> list[Hit]:
    """The pairs that hold `part` on either side, whatever its case."""
    is_held_out = held_out(source, target)
    hits = (
        Hit(*pair, origin, SIDES[side], span.start, span.stop)
        for block, origin in blocks_of(ConcordanceBlock, source, target).items()
        for pair, side, span in block.containing(part, keep_marks=keep_marks)
        if not is_held_out(*pair)
    )
    return _distinct(hits, limit)


def _distinct(found: Iterable[Found], limit: int) -> list[Found]:
    first: dict[tuple[str, str], Found] = {}
    for each in found:
        first.setdefault((each.source, each.target), each)
        if len(first) == limit:
            break
    return list(first.values())
