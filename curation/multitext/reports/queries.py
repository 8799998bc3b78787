import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Case, Count, Q, Value, When
from django.db.models.functions import TruncMonth
from django.utils import timezone

from multitext.corpus.edits import Edits, measure_edits
from multitext.errors import RefusalError
from multitext.organizations.models import Member, Organization
from multitext.workflows.history import decode
from multitext.workflows.models import COUNTS_AS_WORK, Assignment, Project, Revision
from multitext.workflows.queries import Roster, waiting
from multitext.workflows.sync.messages import Kind
from multitext.workflows.versions import all_versions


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
    finished: int
    without_source: int
    stuck: int
    """Waiting segments whose next round nobody on the present team may take."""
    rounds: list[RoundStatus]


@dataclass(frozen=True)
class Work:
    month: str
    project: str
    username: str
    kind: str
    segments: int


def status(projects: Sequence[Project]) -> list[ProjectStatus]:
    """Where each project's segments are. An expired lease counts as waiting."""
    is_open, is_leased = Q(closed_at=None), Q(expires_at__gt=timezone.now())
    groups = Assignment.objects.filter(project__in=projects).values_list("project", "round")
    counts = {
        (project_id, round): (RoundStatus(round, opened - leased, leased, submitted), finished)
        for project_id, round, opened, leased, submitted, finished in groups.annotate(
            opened=Count("pk", filter=is_open),
            leased=Count("pk", filter=is_leased),
            submitted=Count("holder", filter=~is_open),
            finished=Count("pk", filter=Q(is_final=True)),
        )
    }

    stuck = _stuck(projects)

    def status_of(project: Project) -> ProjectStatus:
        numbers = range(project.rules.reviews + 1)
        found = [counts.get((project.pk, n), (RoundStatus(n), 0)) for n in numbers]
        rounds, finished = [round for round, _ in found], sum(count for _, count in found)
        segments = project.dataset.segment_count
        unopened = segments - finished - sum(round.waiting + round.leased for round in rounds)
        return ProjectStatus(
            project.slug, project.target, segments, finished, unopened, stuck[project.pk], rounds
        )

    return [status_of(project) for project in projects]


def _stuck(projects: Sequence[Project]) -> Counter[int]:
    roster, stuck = Roster(), Counter[int]()
    queues = waiting().filter(project__in=projects).values_list("project", "history")
    for project_id, history, count in queues.annotate(count=Count("pk")):
        if roster.staffing(roster.projects[project_id]).is_stuck(decode(history)):
            stuck[project_id] += count
    return stuck


def edits(project: Project) -> Edits:
    """How much each review round changed, over the segments that have got that far."""
    workflow = project.rules
    segments = (versions.by_round(workflow) for versions in all_versions(project))
    return measure_edits(segments, workflow.reviews)


def work(
    organization: Organization, *, month: str | None = None, member: Member | None = None
) -> list[Work]:
    """Submissions by the month in which the server accepted them. Amendments are not counted."""
    zone = ZoneInfo(organization.time_zone)
    revisions = Revision.objects.filter(COUNTS_AS_WORK, organization=organization)
    if member:
        revisions = revisions.filter(author=member)
    if month:
        start = _start_of(month, zone)
        end = (start + timedelta(days=31)).replace(day=1)
        revisions = revisions.filter(created_at__gte=start, created_at__lt=end)
    groups = revisions.annotate(
        month=TruncMonth("created_at", tzinfo=zone),
        kind=Case(
            When(round=0, then=Value(Kind.TRANSLATE.value)), default=Value(Kind.REVIEW.value)
        ),
    ).values_list("month", "project__slug", "author__user__username", "kind")
    return [
        Work(f"{start:%Y-%m}", project, username, kind, count)
        for start, project, username, kind, count in sorted(groups.annotate(count=Count("pk")))
    ]


def _start_of(month: str, zone: ZoneInfo) -> datetime:
    match = re.fullmatch(r"([12]\d{3})-(0[1-9]|1[0-2])", month, re.ASCII)
    if not match:
        raise RefusalError(f"{month!r} is not a month. Write it like 2027-01.")
    return datetime(int(match[1]), int(match[2]), 1, tzinfo=zone)
