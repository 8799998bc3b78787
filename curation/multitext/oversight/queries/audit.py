"""Read the audit log."""

import re

from django.db.models import OuterRef, QuerySet, Subquery

from multitext.organizations.models import Event, Member
from multitext.oversight.scanners.undo import UNDOABLE
from multitext.workflows.models import Project, Revision

PLACE = re.compile(r"%\((\w+)\)\w")
"""Where a message takes a detail."""


def events(
    *, member: Member | None = None, action: str = "", project: Project | None = None
) -> QuerySet[Event]:
    """Newest first, each with the slug of the project in which it can be undone, if any."""
    first = Revision.objects.filter(event=OuterRef("pk"), origin__in=UNDOABLE)
    found = Event.objects.annotate(undoable_in=Subquery(first.values("project__slug")[:1]))
    if member:
        found = found.filter(actor=member)
    if action:
        found = found.filter(action=action)
    if project:
        found = found.filter(details__project=project.slug)
    return found.select_related("actor__user").order_by("-pk")


def undoable_events(project: Project) -> QuerySet[Event]:
    """The uploads and the coordinators' changes in a project, newest first."""
    return events().filter(undoable_in=project.slug)  # type: ignore[misc]


def actions_logged() -> dict[str, str]:
    """Each action that the log holds, with a message that it was logged with."""
    pairs = Event.objects.values_list("action", "message").distinct()
    return dict(sorted(pairs))
