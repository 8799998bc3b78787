"""Top up a member's leases from the queue."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial
from itertools import islice, product

from django.db import connection
from django.db.models import Q, QuerySet

from multitext.organizations.compiled import compiled
from multitext.workflows import queries
from multitext.workflows.commits import settled_time
from multitext.workflows.history import History, decode
from multitext.workflows.models import Assignment, PastHolder, Project
from multitext.workflows.sync.lines import Line
from multitext.workflows.sync.messages import Idle, Kind
from multitext.workflows.sync.visit import Visit
from multitext.workflows.sync.walk import Barrier, Walk


class Queue:
    """One kind of work as one member sees it: by project priority, latest round, position."""

    def __init__(self, visit: Visit, kind: Kind) -> None:
        self.member, self.roster, self.now = visit.member, visit.roster, visit.now
        self.kind = kind
        self.passed_over: set[Idle] = set()
        """Why waiting work was not leased."""
        self._settled_time = cache(settled_time)

    def rounds_in(self, project: Project) -> list[int]:
        rounds = self.roster.staffing(project).rounds_of(self.member.pk)
        return [round for round in rounds if Kind.of(round) == self.kind]

    def lease(self, wanted: int) -> dict[int, int]:
        """Lease up to so many, reserved ones first and skipped ones last. Return their projects."""
        projects = [p for p in self.roster.projects.values() if p.is_active and self.rounds_in(p)]
        leased: dict[int, int] = {}
        for find, project in product((self._reserved, self._fresh, self._skipped), projects):
            candidates = find(project)
            while ids := list(islice(candidates, max(0, wanted - len(leased)))):
                leased |= dict.fromkeys(self._claim(project, ids), project.pk)
        return leased

    def _claim(self, project: Project, ids: list[int]) -> list[int]:
        """Pass over what another sync is claiming. On SQLite, no other sync is running."""
        if connection.features.has_select_for_update_skip_locked:
            # Not a subquery of the update, which PostgreSQL may run again for each row.
            locked = set(_lock_free(ids=ids))
            ids = [pk for pk in ids if pk in locked]
        claimed = Assignment.objects.filter(pk__in=ids)
        claimed.update(holder=self.member, expires_at=self.now + project.lease)
        return ids

    def _reserved(self, project: Project) -> Iterator[int]:
        for batch in self.roster.reservations[project.pk]:
            if batch.member_id == self.member.pk:
                yield from self._fresh(project, batch.in_range)

    def _fresh(self, project: Project, *within: Q) -> Iterator[int]:
        for round in self.rounds_in(project):
            line = Line(self.member.pk, project.pk, round, (project.in_range, *within))
            walk = Walk(line, self.now, partial(self._barrier, project))
            for place in walk.places(self.roster.terms_of(project), self._settled_time):
                yield place.pk

    def _skipped(self, project: Project) -> Iterator[int]:
        """Skipped work goes to others first, for the length of one lease."""
        mine = queries.skips_by(self.member).values("assignment")
        queue = queries.waiting().filter(project=project, round__in=self.rounds_in(project))
        queue = queue.filter(project.in_range)
        skips = PastHolder.objects.filter(
            reason=PastHolder.Reason.SKIPPED, assignment__in=queue.filter(pk__in=mine)
        )
        skippers: dict[tuple[int, int, str], dict[int, datetime]] = defaultdict(dict)
        for pk, position, history, member_id, at in skips.order_by("ended_at").values_list(
            "assignment", "assignment__position", "assignment__history", "member", "ended_at"
        ):
            skippers[pk, position, history][member_id] = at
        for (pk, position, history), times in skippers.items():
            if self._barrier(project, position, history):
                continue
            if self._has_waited(project, decode(history), times):
                yield pk
            else:
                self.passed_over.add(Idle.SKIPPED)

    def _has_waited(self, project: Project, history: History, skips: dict[int, datetime]) -> bool:
        waited = self.now - skips[self.member.pk]
        staffing = self.roster.staffing(project)
        others = (member_id for member_id in staffing.skills if member_id not in skips)
        nobody_else = all(staffing.obstacle(member_id, history) for member_id in others)
        return waited >= project.lease or (nobody_else and bool(waited))

    def _barrier(self, project: Project, position: int, history: str) -> Barrier | None:
        if obstacle := self.roster.staffing(project).obstacle(self.member.pk, decode(history)):
            self.passed_over.add(Idle(obstacle))
            return obstacle
        if batch := self.roster.reserved_from(self.member.pk, project, position, decode(history)):
            self.passed_over.add(Idle.RESERVED)
        return batch


@compiled
def _lock_free(*, ids: list[int]) -> QuerySet[Assignment, int]:
    free = queries.waiting().filter(pk__in=ids).select_for_update(skip_locked=True)
    return free.values_list("pk", flat=True)
