"""Walk one round's queue in order, past whatever is closed to a member."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from datetime import datetime
from itertools import chain, islice
from typing import Any, NamedTuple

from django.db.models import F, Min, Q, QuerySet

from multitext.organizations.compiled import compiled
from multitext.workflows import queries
from multitext.workflows.models import REVIEW, Assignment, Reservation
from multitext.workflows.staffing import Obstacle
from multitext.workflows.sync.bookmarks import END, Bookmark, key_for

PAGE = 50
MAX_ARRIVALS = 2_000
MAX_EXCLUDED_HISTORIES = 500

Barrier = Obstacle | Reservation


class Place(NamedTuple):
    position: int
    pk: int
    history: str


class Arrival(NamedTuple):
    place: Place
    queued_at: datetime
    grace_ends_at: datetime | None


class Line(NamedTuple):
    """One round's waiting assignments within some ranges, less those that a member has skipped."""

    member: int
    project: int
    round: int
    ranges: tuple[Q, ...]

    def waiting(self) -> QuerySet[Assignment]:
        return self._in_any_round().filter(round=self.round)

    def arrivals(self, mark: Bookmark) -> QuerySet[Assignment]:
        """The round is given as a sum, which keeps planners from reading all of it by position."""
        found = self._in_any_round().alias(own=F("round") + 0).filter(REVIEW, own=self.round)
        return found.filter(queued_at__gte=mark.since, position__lte=mark.position)

    def _in_any_round(self) -> QuerySet[Assignment]:
        skipped = queries.skips_by(self.member).values("assignment")
        return queries.waiting().filter(*self.ranges, project=self.project).exclude(pk__in=skipped)


class Walk:
    """`barrier` says what keeps a position and a history from the member, if anything."""

    def __init__(
        self, line: Line, now: datetime, barrier: Callable[[int, str], Barrier | None]
    ) -> None:
        self._line, self._now, self._barrier = line, now, barrier
        self._closed: set[str] = set()
        self._reserved: dict[Reservation, set[str]] = defaultdict(set)

    def places(self, terms: Hashable, settled: Callable[[], datetime]) -> Iterator[Place]:
        """Most syncs need only the first page, which also tells an idle member why they are."""
        member, project, round, ranges = self._line
        rows = _first_page(ranges, PAGE, member=member, project=project, round=round, now=self._now)
        yield from filter(self._is_open, page := list(map(Place._make, rows)))
        if self._ends_with(page):
            return
        if round:
            rest = self._from_bookmark(key_for(self._line, terms), settled())
            yield from (each for each in rest if each > page[-1])
        else:  # a translation is nobody's own work
            yield from self._scan(after=page[-1].position)

    def _from_bookmark(self, key: str, since: datetime) -> Iterator[Place]:
        """Moves the bookmark up to the first open place that follows it."""
        mark, arrivals = self._arrivals(Bookmark.under(key))
        behind = sorted(each for each in arrivals if self._is_open(each.place))
        ahead = self._scan(after=mark.position)
        first = list(islice(ahead, 1))
        position = first[0].position - 1 if first else END
        # What is passed though it may yet be the member's must stay among the arrivals.
        times = [since, *(each.queued_at for each in behind)]
        if position > mark.position:
            passed = self._line.waiting().filter(position__range=(mark.position + 1, position))
            # Filtered inside the aggregate, or else a planner would read the whole round by time.
            in_grace = Min("queued_at", filter=Q(grace_ends_at__gt=self._now))
            times.append(passed.aggregate(at=in_grace)["at"] or since)
        Bookmark(position, min(times)).keep(key)
        ready = (each.place for each in behind if (each.grace_ends_at or self._now) <= self._now)
        return chain(ready, first, ahead)

    def _arrivals(self, mark: Bookmark) -> tuple[Bookmark, list[Arrival]]:
        """What has joined the queue behind a bookmark. If that is much, the walk starts afresh."""
        if mark.position:
            found = self._line.arrivals(mark).order_by("queued_at")
            rows = found.values_list(*Place._fields, "queued_at", "grace_ends_at")[:MAX_ARRIVALS]
            if len(rows) < MAX_ARRIVALS:
                return mark, [Arrival(Place(*row[:3]), *row[3:]) for row in rows]
        return Bookmark(), []

    def _scan(self, after: int) -> Iterator[Place]:
        """The database skips the histories already found closed."""
        while after < END:
            rest = self._line.waiting().filter(position__gt=after).exclude(history__in=self._closed)
            for batch, histories in self._reserved.items():
                if batch.holds(after):
                    rest = rest.exclude(batch.in_range, history__in=histories)
            page = list(map(Place._make, _page_of(rest, self._now, PAGE)))
            yield from filter(self._is_open, page)
            after = END if self._ends_with(page) else page[-1].position

    def _ends_with(self, page: list[Place]) -> bool:
        """Every translation has the empty history, so what closes one closes them all."""
        return len(page) < PAGE or "" in self._closed

    def _is_open(self, place: Place) -> bool:
        if (barrier := self._barrier(place.position, place.history)) is None:
            return True
        histories = self._reserved[barrier] if isinstance(barrier, Reservation) else self._closed
        if len(histories) < MAX_EXCLUDED_HISTORIES:
            histories.add(place.history)
        return False


def _page_of(waiting: QuerySet[Assignment], now: datetime, size: int) -> QuerySet[Any, Any]:
    available = waiting.filter(Q(grace_ends_at=None) | Q(grace_ends_at__lte=now))
    return available.order_by("position").values_list(*Place._fields)[:size]


@compiled
def _first_page(
    ranges: tuple[Q, ...], size: int, *, member: int, project: int, round: int, now: datetime
) -> QuerySet[Any, Any]:
    return _page_of(Line(member, project, round, ranges).waiting(), now, size)
