"""All that a coordinator watches in one project."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, Q
from django.utils import timezone

from multitext.reports.pace import Pace, pace_of
from multitext.reports.queries import ProjectStatus, Survey
from multitext.workflows.models import Project, Suggestion
from multitext.workflows.queries import leased


@dataclass(frozen=True)
class Holding:
    username: str
    translations: int
    reviews: int
    first_expiry: datetime


@dataclass(frozen=True)
class Dashboard:
    status: ProjectStatus
    pace: Pace
    holdings: list[Holding]
    open_flags: int
    kept_suggestions: int


def dashboard(project: Project) -> Dashboard:
    survey = Survey([project])
    suggestions = Suggestion.objects.filter(settled_at=None).values_list("assignment__project")
    return Dashboard(
        status=survey.status(project),
        pace=pace_of(project, survey.ledger, survey.backlog.piles[project.pk]),
        holdings=_holdings(project),
        open_flags=project.comments.filter(settled_at=None).exclude(flag="").count(),
        kept_suggestions=dict(suggestions.annotate(Count("pk"))).get(project.pk, 0),
    )


def _holdings(project: Project) -> list[Holding]:
    """Grouped by project too: a filter would have SQLite read all the project's assignments."""
    live = leased().filter(expires_at__gt=timezone.now()).order_by("holder__user__username")
    groups = live.values_list("project", "holder__user__username").annotate(
        translations=Count("pk", filter=Q(round=0)),
        reviews=Count("pk", filter=Q(round__gt=0)),
        first_expiry=Min("expires_at"),
    )
    return [Holding(*holding) for pk, *holding in groups if pk == project.pk]
