"""What members have said about segments."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from multitext.organizations.models import MAX_LEVEL, Member, Role
from multitext.workflows.models import Assignment, Comment

MAX_THREAD = 20


def threads_of(rows: Iterable[Assignment | Comment]) -> dict[tuple[int, int], list[Comment]]:
    """By project and segment, the latest comments on the segments of some rows."""
    found = Comment.objects.filter(segment__in=[row.segment_id for row in rows])
    threads = defaultdict(list)
    for comment in found.select_related("author__user").order_by("pk"):
        threads[comment.project_id, comment.segment_id].append(comment)
    return defaultdict(list, {key: thread[-MAX_THREAD:] for key, thread in threads.items()})


def flags_to_settle(member: Member) -> QuerySet[Comment]:
    """Coordinators settle all flags, and senior reviewers those in their languages."""
    flags = Comment.objects.exclude(flag="")
    if member.has_role(Role.COORDINATOR):
        return flags
    senior_in = member.qualifications.filter(verifier_level=MAX_LEVEL).values("language")
    return flags.filter(project__target__in=senior_in)


def flags_seen_by(member: Member) -> QuerySet[Comment]:
    """Those that the member may settle, and those that they raised."""
    may_settle = Q(pk__in=flags_to_settle(member).values("pk"))
    flags = Comment.objects.exclude(flag="").filter(may_settle | Q(author=member))
    return flags.select_related("project", "segment", "author__user")
