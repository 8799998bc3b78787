"""Keep the blocks of one origin in step with the database."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable
from typing import Generic, TypeVar

from django.conf import settings

from multitext.memory.blocks import Block, Pair
from multitext.memory.pairs import Origin

B = TypeVar("B", bound=Block)

BLOCK_SEGMENTS = 50_000
MAX_RECENT = 500


class Shelf(Generic[B]):
    """A block for each stretch of the dataset, and a small one for what has just been finished."""

    def __init__(self, origin: Origin, kind: type[B]) -> None:
        self._origin, self._kind = origin, kind
        self._blocks: dict[int, list[B]] = {}
        self._segment_ids: dict[int, array[int]] = {}
        self._recent: dict[int, Pair] = {}
        self._recent_blocks: list[B] = []
        self._behind: set[int] = set()
        """The stretches whose blocks lack a recent pair."""
        for start in range(0, origin.source.segment_count, BLOCK_SEGMENTS):
            self._read(start)

    @property
    def blocks(self) -> list[B]:
        return [*self._recent_blocks, *(b for blocks in self._blocks.values() for b in blocks)]

    def follow(self, origin: Origin, positions: dict[int, int]) -> None:
        """Take in what has become of some segments, given their positions by id."""
        self._origin = origin  # its dataset may have grown
        starts = {pk: at - 1 - (at - 1) % BLOCK_SEGMENTS for pk, at in positions.items()}
        # A block cannot lose a pair. Amending a final text is rare, so its stretch is read again.
        amends_a_block = any(self._holds(start, pk) for pk, start in starts.items())
        if amends_a_block or len(self._recent) + len(starts) > MAX_RECENT:
            for start in self._behind.union(starts.values()):
                self._read(start)
            self._recent, self._recent_blocks, self._behind = {}, [], set()
            return
        finished = self._origin.pairs_at(list(starts))
        recent = {pk: pair for pk, pair in self._recent.items() if pk not in starts} | finished
        if recent != self._recent:
            self._recent, self._recent_blocks = recent, self._build(recent.values())
            self._behind.update(starts[pk] for pk in finished)

    def _read(self, start: int) -> None:
        pairs = dict(self._origin.pairs_between(start, start + BLOCK_SEGMENTS))
        self._blocks[start] = self._build(pairs.values())
        if self._origin.project_ids:
            self._segment_ids[start] = array("Q", sorted(pairs))

    def _holds(self, start: int, segment_id: int) -> bool:
        ids = self._segment_ids.get(start, ())
        at = bisect_left(ids, segment_id)
        return segment_id in ids[at : at + 1]

    def _build(self, pairs: Iterable[Pair]) -> list[B]:
        distinct = list(dict.fromkeys(pairs))
        return [self._kind(distinct, settings.HOME)] if distinct else []
