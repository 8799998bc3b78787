"""What a coordinator can choose when they reopen or reassign a segment."""

from django.db.models import QuerySet

from multitext.datasets.models import Segment
from multitext.organizations.models import Member
from multitext.workflows.history import NOBODY, History
from multitext.workflows.models import Project
from multitext.workflows.queries import Roster


def reopenings(project: Project, history: History) -> dict[int, History]:
    """By round, a history that leads to it and bars nobody. The latest round comes first."""
    forgotten = tuple(step._replace(member_id=NOBODY) for step in history)
    fewest = int(project.rules.corrects and bool(history))  # the existing translation stays its v1
    found: dict[int, History] = {}
    for length in reversed(range(fewest, len(history) + 1)):
        if (round := project.rules.next_round(forgotten[:length])) is not None:
            found.setdefault(round, forgotten[:length])
    return found


def takers(project: Project, segment: Segment, history: History) -> QuerySet[Member]:
    """The members who may take the round that follows."""
    roster = Roster()
    staffing = roster.staffing(project)
    able = [
        pk
        for pk in staffing.skills
        if not staffing.obstacle(pk, history)
        and not roster.reserved_from(pk, project, segment.position, history)
    ]
    return Member.objects.filter(pk__in=able).select_related("user").order_by("user__username")
