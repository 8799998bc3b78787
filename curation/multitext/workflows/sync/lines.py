"""One round's queue as one member sees it, and the ways to read it."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Min, Q, QuerySet

from multitext.organizations.compiled import compiled
from multitext.workflows import queries
from multitext.workflows.models import REVIEW, Assignment
from multitext.workflows.sync.bookmarks import Bookmark


class Place(NamedTuple):
    position: int
    pk: int
    history: str


class Arrival(NamedTuple):
    place: Place
    queued_at: datetime
    grace_ends_at: datetime | None


class Line(NamedTuple):
    """The waiting assignments within some ranges, less those that the member has skipped."""

    member: int
    project: int
    round: int
    ranges: tuple[Q, ...]

    def first_page(self, size: int, now: datetime) -> list[Place]:
        ids = {"member": self.member, "project": self.project, "round": self.round}
        return list(map(Place._make, _first_page(size, self.ranges, now=now, **ids)))

    def page(self, size: int, now: datetime, *conditions: Q) -> list[Place]:
        return list(map(Place._make, _page(self, size, now, *conditions)))

    def arrivals(self, limit: int, mark: Bookmark) -> list[Arrival]:
        """What has joined it behind a bookmark, in its grace time or not."""
        rows = _arrivals(limit, self, position=mark.position, since=mark.since)
        return [Arrival(Place(*row[:3]), *row[3:]) for row in rows]

    def oldest_in_grace(self, after: int, up_to: int, now: datetime) -> datetime | None:
        between = _waiting(self).filter(round=self.round, position__range=(after + 1, up_to))
        # Filtered inside the aggregate, or else a planner would read the whole round by time.
        oldest = Min("queued_at", filter=Q(grace_ends_at__gt=now))
        queued_at: datetime | None = between.aggregate(at=oldest)["at"]
        return queued_at


def _waiting(line: Line) -> QuerySet[Assignment]:
    skipped = queries.skips_by(line.member).values("assignment")
    return queries.waiting().filter(*line.ranges, project=line.project).exclude(pk__in=skipped)


def _page(line: Line, size: int, now: datetime, *conditions: Q) -> QuerySet[Any, Any]:
    is_available = Q(grace_ends_at=None) | Q(grace_ends_at__lte=now)
    found = _waiting(line).filter(is_available, *conditions, round=line.round)
    return found.order_by("position").values_list(*Place._fields)[:size]


@compiled
def _first_page(
    size: int, ranges: tuple[Q, ...], *, member: int, project: int, round: int, now: datetime
) -> QuerySet[Any, Any]:
    return _page(Line(member, project, round, ranges), size, now)


@compiled
def _arrivals(limit: int, line: Line, *, position: int, since: datetime) -> QuerySet[Any, Any]:
    """The round is given as a sum, which keeps planners from reading all of it by position."""
    found = _waiting(line).alias(own=F("round") + 0).filter(REVIEW, own=line.round)
    found = found.filter(queued_at__gte=since, position__lte=position).order_by("queued_at")
    return found.values_list(*Place._fields, "queued_at", "grace_ends_at")[:limit]
