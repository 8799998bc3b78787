"""The periodic upkeep of the organization in scope."""

from django.utils import timezone

from multitext.organizations.hints import announce
from multitext.workflows import queries
from multitext.workflows.actions.releases import release_expired, release_forbidden
from multitext.workflows.actions.rounds import open_missing_rounds
from multitext.workflows.models import Project


def manage_workflows() -> None:
    """Repair what a crash or a race has left: rounds not opened, leases not withdrawn."""
    for project in queries.projects().exclude(state=Project.State.ARCHIVED):
        open_missing_rounds(project)
    release_forbidden()


def manage_tasks() -> None:
    """Free expired leases, and tell idle members when work is waiting."""
    now = timezone.now()
    release_expired(now)
    active = queries.projects().filter(state=Project.State.ACTIVE)
    if any(queries.available(now).filter(p.in_range, project=p).exists() for p in active):
        announce("work")
