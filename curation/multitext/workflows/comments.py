"""What members have said about segments."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from multitext.organizations.models import MAX_LEVEL, Member, Role
from multitext.workflows.models import CURRENT, Assignment, Comment, Revision
from multitext.workflows.queries import projects_of
from multitext.workflows.sync.sources import Texts, sources_for
from multitext.workflows.sync.visit import Visit

MAX_THREAD = 20


def threads_of(rows: Iterable[Assignment | Comment]) -> dict[tuple[int, int], list[Comment]]:
    """By project and segment, the latest comments on the segments of some rows."""
    found = Comment.objects.filter(segment__in=[row.segment_id for row in rows])
    age = Window(RowNumber(), partition_by=["project", "segment"], order_by="-pk")
    latest = found.alias(age=age).filter(age__lte=MAX_THREAD).values("pk")
    threads = defaultdict(list)
    for comment in found.filter(pk__in=latest).select_related("author__user").order_by("pk"):
        threads[comment.project_id, comment.segment_id].append(comment)
    return threads


def flags_to_settle(member: Member) -> QuerySet[Comment]:
    """Coordinators settle all flags, and senior reviewers those in their projects and languages."""
    flags = Comment.objects.exclude(flag="")
    if member.has_role(Role.COORDINATOR):
        return flags
    senior_in = member.qualifications.filter(verifier_level=MAX_LEVEL).values("language")
    return flags.filter(project__in=projects_of(member).filter(target__in=senior_in))


def flags_seen_by(member: Member) -> QuerySet[Comment]:
    """Those that the member may settle, and those that they raised."""
    may_settle = Q(pk__in=flags_to_settle(member).values("pk"))
    flags = Comment.objects.exclude(flag="").filter(may_settle | Q(author=member))
    open_first = (F("settled_at").desc(nulls_first=True), "pk")
    return flags.select_related("project", "segment", "author__user").order_by(*open_first)


@dataclass(frozen=True)
class Case:
    """A flag, with what one needs to answer it."""

    flag: Comment
    texts: Texts
    """The sources that the member reads, then the latest translation."""
    thread: list[Comment]
    """The segment's latest comments, and the flag however old it is."""
    may_settle: bool


def cases_of(member: Member, flags: Sequence[Comment]) -> list[Case]:
    segments = Assignment.objects.filter(CURRENT, segment__in=[flag.segment_id for flag in flags])
    currents = {(each.project_id, each.segment_id): each for each in segments}
    sources = sources_for(Visit.by(member), currents.values())
    revisions = Revision.objects.filter(segment__in=[flag.segment_id for flag in flags])
    latest = {(each.project_id, each.segment_id): each.text for each in revisions.order_by("pk")}
    settles = set(flags_to_settle(member).filter(pk__in=[flag.pk for flag in flags]))
    threads = threads_of(flags)

    def case_of(flag: Comment) -> Case:
        key = (flag.project_id, flag.segment_id)
        texts: Texts = sources[currents[key].pk] if key in currents else {}
        translation = {flag.project.target: latest[key]} if key in latest else {}
        thread = threads[key] if flag in threads[key] else [flag, *threads[key]]
        return Case(flag, texts | translation, thread, flag in settles)

    return [case_of(flag) for flag in flags]
