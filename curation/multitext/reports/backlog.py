"""The open and finished segments of some projects, counted in piles."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Case, Count, Expression, F, Q, QuerySet, Value, When
from django.utils import timezone

from multitext.workflows.history import NOBODY, History, decode
from multitext.workflows.models import Acknowledgement, Assignment, Project, Reservation
from multitext.workflows.queries import Roster, leased, waiting

OUTSIDE, UNRESERVED = -1, 0
MEMBER_ID = re.compile(r"\d+")


class Pile(NamedTuple):
    """Open segments that are alike in all that decides who may take them."""

    round: int
    history: History
    segments: int
    is_leased: bool = False
    reservation: Reservation | None = None


class Backlog:
    """By project id. Only `outside` has segments that lie outside their project's range."""

    def __init__(self, projects: Sequence[Project]) -> None:
        self.roster = Roster()
        current = Acknowledgement.objects.filter(
            project__in=projects, version=F("project__guidelines_version")
        )
        self._acknowledged = set(current.values_list("project", "member"))
        self.piles: dict[int, list[Pile]] = defaultdict(list)
        self.finished, self.outside = Counter[int](), Counter[int]()
        batches = {b.pk: b for each in projects for b in self.roster.reservations[each.pk]}
        for (pk, round, history, state, place), count in self._merged(projects, batches).items():
            if place == OUTSIDE:
                self.outside[pk] += count * (state != "finished")
            elif state == "finished":
                self.finished[pk] += count
            else:
                pile = Pile(round, decode(history), count, state == "leased", batches.get(place))
                self.piles[pk].append(pile)

    def knows_guidelines(self, project: Project, member_id: int) -> bool:
        return not project.guidelines_version or (project.pk, member_id) in self._acknowledged

    def _merged(
        self, projects: Sequence[Project], batches: Mapping[int, Reservation]
    ) -> Counter[tuple[int, int, str, str, int]]:
        """A large team leaves nearly as many histories as segments, but its names do not matter."""
        has_plenty, merged = cache(self._has_plenty), Counter[tuple[int, int, str, str, int]]()
        for pk, round, history, state, place, count in _groups(projects, batches.values()):
            nameless = MEMBER_ID.sub(str(NOBODY), history)
            names_matter = place in batches or not has_plenty(pk, nameless)
            merged[pk, round, history if names_matter else nameless, state, place] += count
        return merged

    def _has_plenty(self, pk: int, history: str) -> bool:
        """Whether more members are ready for the next round than a segment can use up."""
        project, steps = self.roster.projects[pk], decode(history)
        level, skills = project.rules.level(steps), self.roster.staffing(project).skills
        ready = sum(
            skill.covers(len(steps), level) and self.knows_guidelines(project, member_id)
            for member_id, skill in skills.items()
        )
        return ready > project.rules.reviews


def _groups(projects: Sequence[Project], batches: Iterable[Reservation]) -> QuerySet[Any]:
    """Each part reads its own partial index. As one statement, they miss no segment that moves."""
    outside = [When(Q(project=p) & ~p.in_range, then=OUTSIDE) for p in projects if p.in_range]
    reserved = [When(each.in_range, project=each.project_id, then=each.pk) for each in batches]
    place = Case(*outside, *reserved, default=UNRESERVED)
    expired_waits = Case(
        When(expires_at__gt=timezone.now(), then=Value("leased")), default=Value("waiting")
    )
    finished = Assignment.objects.filter(project__in=projects, is_final=True)

    def counted(rows: QuerySet[Assignment], *by: str | Expression) -> QuerySet[Any]:
        return rows.values_list("project", *by, place).annotate(count=Count("*"))

    return counted(
        waiting().filter(project__in=projects), "round", "history", Value("waiting")
    ).union(
        # Not filtered by project, which would tempt SQLite away from the index of leases.
        counted(leased(), "round", "history", expired_waits),
        counted(finished, Value(0), Value(""), Value("finished")),
        all=True,
    )
