"""The periodic upkeep of the organization in scope."""

from django.utils import timezone

from multitext.organizations.hints import announce
from multitext.workflows import queries
from multitext.workflows.actions.releases import release_expired, release_forbidden
from multitext.workflows.actions.rounds import open_missing_rounds


def manage_workflows() -> None:
    """Repair what a crash or a race has left: rounds not opened, leases not withdrawn."""
    for project in queries.projects():
        open_missing_rounds(project)
    release_forbidden()


def manage_tasks() -> None:
    """Free expired leases, and tell idle members when work is waiting."""
    now = timezone.now()
    release_expired(now)
    if any(queries.available(now).filter(project=p).exists() for p in queries.projects()):
        announce("work")
