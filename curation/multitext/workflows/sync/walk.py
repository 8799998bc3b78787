"""Walk one round's queue in order, past whatever is closed to a member."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from datetime import datetime
from itertools import chain, islice

from django.db.models import Q

from multitext.workflows.models import Reservation
from multitext.workflows.staffing import Obstacle
from multitext.workflows.sync.bookmarks import END, Bookmark, key_for
from multitext.workflows.sync.lines import Line, Place

PAGE = 50
MAX_ARRIVALS = 2_000
MAX_EXCLUDED_HISTORIES = 500

Barrier = Obstacle | Reservation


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
        page = self._line.first_page(PAGE, self._now)
        yield from filter(self._is_open, page)
        if self._ends_with(page):
            return
        if self._line.round:
            rest = self._from_bookmark(key_for(self._line, terms), settled())
            yield from (each for each in rest if each > page[-1])
        else:  # a translation is nobody's own work
            yield from self._scan(after=page[-1].position)

    def _from_bookmark(self, key: str, since: datetime) -> Iterator[Place]:
        """Moves the bookmark up to the first open place that follows it."""
        mark = Bookmark.under(key)
        arrivals = self._line.arrivals(MAX_ARRIVALS, mark) if mark.position else []
        if len(arrivals) == MAX_ARRIVALS:
            mark, arrivals = Bookmark(), []
        behind = sorted(each for each in arrivals if self._is_open(each.place))
        ahead = self._scan(after=mark.position)
        first = list(islice(ahead, 1))
        position = first[0].position - 1 if first else END
        # What is passed though it may yet be the member's must stay among the arrivals.
        times = [since, *(each.queued_at for each in behind)]
        if position - mark.position < PAGE // 2:  # not worth a query
            position = mark.position
        else:
            times.append(self._line.oldest_in_grace(mark.position, position, self._now) or since)
        Bookmark(position, min(times)).keep(key)
        ready = (each.place for each in behind if (each.grace_ends_at or self._now) <= self._now)
        return chain(ready, first, ahead)

    def _scan(self, after: int) -> Iterator[Place]:
        """The database skips the histories already found closed."""
        while after < END:
            unknown = [Q(position__gt=after), ~Q(history__in=self._closed)]
            for batch, histories in self._reserved.items():
                if batch.holds(after):
                    unknown.append(~Q(batch.in_range, history__in=histories))
            page = self._line.page(PAGE, self._now, *unknown)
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
