"""Where each round of a project stands."""

from enum import StrEnum

from django.db.models import Case, Q, QuerySet, Value, When
from django.utils import timezone

from multitext.workflows.models import Assignment, Project


class State(StrEnum):
    WAITING = "waiting"
    LEASED = "leased"
    SUBMITTED = "submitted"
    CANCELLED = "cancelled"


def assignments_in(project: Project) -> QuerySet[Assignment]:
    """Each with its `state`. As in the status report, an expired lease counts as waiting."""
    state = Case(
        When(Q(expires_at__gt=timezone.now()), then=Value(State.LEASED.value)),
        When(Q(closed_at=None), then=Value(State.WAITING.value)),
        When(Q(holder=None), then=Value(State.CANCELLED.value)),
        default=Value(State.SUBMITTED.value),
    )
    return project.assignments.select_related("segment", "holder__user").annotate(state=state)
