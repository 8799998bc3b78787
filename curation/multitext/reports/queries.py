import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from django.db.models import Count, Q

from multitext.datasets.models import Segment
from multitext.errors import RefusalError
from multitext.languages.wording import worded
from multitext.organizations.models import Member, Organization
from multitext.organizations.queries import organization_in_scope
from multitext.reports.backlog import Backlog
from multitext.reports.holdups import Diagnosis, Holdup
from multitext.reports.ledger import Ledger
from multitext.workflows.models import Project
from multitext.workflows.sync.messages import Kind


@dataclass(frozen=True)
class RoundStatus:
    round: int
    waiting: int = 0
    leased: int = 0
    submitted: int = 0


@dataclass(frozen=True)
class ProjectStatus:
    project: str
    target: str
    segments: int
    """In the project's range."""
    finished: int
    without_source: int
    stuck: int
    """Waiting segments whose next round nobody on the present team may take."""
    rounds: list[RoundStatus]
    holdups: list[Holdup]


@dataclass(frozen=True)
class Work:
    month: str
    project: str
    username: str
    kind: str
    segments: int


class Survey:
    """Where the segments of some projects are, read in the same few queries for any number."""

    def __init__(self, projects: Sequence[Project]) -> None:
        self._projects = projects
        self.ledger = Ledger(organization_in_scope(), projects)
        self.backlog = Backlog(projects)
        self._diagnosis = Diagnosis(projects, self.backlog)
        self._totals = self.ledger.totals("project", "round")

    def status(self, project: Project) -> ProjectStatus:
        opened, finished = Counter[tuple[int, bool]](), self.backlog.finished[project.pk]
        for pile in self.backlog.piles[project.pk]:
            opened[pile.round, pile.is_leased] += pile.segments
        rounds = [
            RoundStatus(n, opened[n, False], opened[n, True], self._submitted(project, n))
            for n in range(project.rules.reviews + 1)
        ]
        segments = max(project.end_position - project.first_position + 1, 0)
        without_source = segments - finished - opened.total()
        if without_source > 0:
            theirs = min(without_source, self._others_pairs[str(project.pk)])
            segments, without_source = segments - theirs, without_source - theirs
        holdups = self._diagnosis.holdups(project, without_source)
        stuck = sum(each.segments for each in holdups if each.is_stuck)
        return ProjectStatus(
            project.slug, project.target, segments, finished, without_source, stuck, rounds, holdups
        )

    @cached_property
    def _others_pairs(self) -> dict[str, int]:
        """By project id, the segments in its range that members brought to other projects."""
        datasets = {each.dataset_id for each in self._projects}
        counts = {
            str(p.pk): Count("pk", filter=Q(p.in_range, ~Q(only_for=p.pk), dataset=p.dataset_id))
            for p in self._projects
        }
        pairs = Segment.objects.filter(dataset__in=datasets, only_for__isnull=False)
        return pairs.aggregate(**counts)

    def _submitted(self, project: Project, round: int) -> int:
        return self._totals[project.pk, round]["submitted"]


def status(projects: Sequence[Project]) -> list[ProjectStatus]:
    return list(map(Survey(projects).status, projects))


def work(
    organization: Organization, *, month: str | None = None, member: Member | None = None
) -> list[Work]:
    """Submissions by the month in which the server accepted them. Amendments are not counted."""
    filters: dict[str, object] = {"author": member} if member else {}
    if month:
        filters["day__range"] = _days_of(month)
    projects = Project.objects.only("slug").in_bulk()
    names = dict(Member.objects.values_list("pk", "user__username"))
    ledger, counts = Ledger(organization, list(projects.values())), Counter[tuple[str, ...]]()
    totals = ledger.totals("day", "project", "author", "round", **filters)
    for (day, project, author, round), found in totals.items():
        if found["work"]:
            key = (f"{day:%Y-%m}", projects[project].slug, names[author], Kind.of(round).value)
            counts[key] += found["work"]
    return [
        Work(month, project, username, kind, count)
        for (month, project, username, kind), count in sorted(counts.items())
    ]


def _days_of(month: str) -> tuple[date, date]:
    """Its first and its last."""
    match = re.fullmatch(r"([12]\d{3})-(0[1-9]|1[0-2])", month, re.ASCII)
    if not match:
        raise RefusalError(
            worded("{month} is not a month. Write it like 2027-01.", month=repr(month))
        )
    first = date(int(match[1]), int(match[2]), 1)
    return first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
