"""Walk one round's queue in order, past whatever is closed to a member."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import chain, islice
from typing import NamedTuple

from django.db.models import Min, QuerySet

from multitext.workflows.models import REVIEW, Assignment, Reservation
from multitext.workflows.staffing import Obstacle
from multitext.workflows.sync.bookmarks import END, Bookmark

PAGE = 50
MAX_ARRIVALS = 2_000
MAX_EXCLUDED_HISTORIES = 500

Barrier = Obstacle | Reservation


class Place(NamedTuple):
    position: int
    pk: int
    history: str


class Walk:
    """`barrier` says what keeps a position and a history from the member, if anything."""

    def __init__(
        self, waiting: QuerySet[Assignment], barrier: Callable[[int, str], Barrier | None]
    ) -> None:
        self._waiting, self._barrier = waiting, barrier
        self._closed: set[str] = set()
        self._reserved: dict[Reservation, set[str]] = defaultdict(set)

    def translations(self) -> Iterator[Place]:
        """They follow no submission, so they have no grace time, and none is anyone's own."""
        return self._scan(self._waiting, after=0)

    def reviews(self, now: datetime, key: str, settled: Callable[[], datetime]) -> Iterator[Place]:
        """Most syncs need only the first page, which also tells an idle member why they are."""
        available = self._waiting.exclude(grace_ends_at__gt=now)
        page = self._page(available, after=0)
        yield from filter(self._is_open, page)
        if len(page) < PAGE:
            return
        since = settled()
        mark, arrivals = self._arrivals(Bookmark.under(key))
        behind = sorted(row for row in arrivals if self._is_open(row[0]))
        ahead = self._scan(available, after=mark.position)
        first = list(islice(ahead, 1))
        position = first[0].position - 1 if first else END
        # What is passed though it may yet be the member's must stay among the arrivals.
        times = [since, *(queued_at for _, queued_at, _ in behind)]
        if position > mark.position:
            passed = self._waiting.filter(position__gt=mark.position, position__lte=position)
            in_grace = passed.filter(grace_ends_at__gt=now)
            times.append(in_grace.aggregate(at=Min("queued_at"))["at"] or since)
        Bookmark(position, min(times)).keep(key)
        ready = (place for place, _, grace_ends_at in behind if (grace_ends_at or now) <= now)
        yield from (each for each in chain(ready, first, ahead) if each > page[-1])

    def _arrivals(
        self, mark: Bookmark
    ) -> tuple[Bookmark, list[tuple[Place, datetime, datetime | None]]]:
        """What has joined the queue behind a bookmark. If that is much, the walk starts afresh."""
        if mark.position:
            found = self._waiting.filter(
                REVIEW, queued_at__gte=mark.since, position__lte=mark.position
            )
            rows = found.order_by("queued_at").values_list(
                *Place._fields, "queued_at", "grace_ends_at"
            )[:MAX_ARRIVALS]
            if len(rows) < MAX_ARRIVALS:
                return mark, [(Place(*row[:3]), row[3], row[4]) for row in rows]
        return Bookmark(), []

    def _scan(self, queue: QuerySet[Assignment], after: int) -> Iterator[Place]:
        while after < END:
            page = self._page(queue, after)
            yield from filter(self._is_open, page)
            # Every translation has the empty history, so what closes one closes them all.
            if len(page) < PAGE or "" in self._closed:
                return
            after = page[-1].position

    def _page(self, queue: QuerySet[Assignment], after: int) -> list[Place]:
        """The database skips the histories already found closed."""
        rest = queue.filter(position__gt=after) if after else queue
        rest = rest.exclude(history__in=self._closed) if self._closed else rest
        for batch, histories in self._reserved.items():
            if batch.holds(after):
                rest = rest.exclude(batch.in_range, history__in=histories)
        return list(map(Place._make, rest.order_by("position").values_list(*Place._fields)[:PAGE]))

    def _is_open(self, place: Place) -> bool:
        if (barrier := self._barrier(place.position, place.history)) is None:
            return True
        histories = self._reserved[barrier] if isinstance(barrier, Reservation) else self._closed
        if len(histories) < MAX_EXCLUDED_HISTORIES:
            histories.add(place.history)
        return False
