"""What `multitext doctor` checks here."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet

from multitext.workflows.models import (
    COUNTS_AS_WORK,
    CURRENT,
    Assignment,
    Receipt,
    Revision,
    Suggestion,
)
from multitext.workflows.sync.messages import ActionType, Status

WITH_TEXT = (ActionType.SUBMIT, ActionType.AMEND, ActionType.CONTRIBUTE)


def acknowledged_texts_exist_once() -> Iterator[str]:
    """Every acknowledged submission exists exactly once."""
    work = Revision.objects.filter(origin=Revision.Origin.WORK)
    for status, texts in ((Status.ACCEPTED, work), (Status.KEPT, Suggestion.objects.all())):
        receipts, stored = Receipt.objects.filter(status=status), _count(texts, "author")
        told = _count(receipts.filter(type__in=WITH_TEXT), "member")
        maybe = _count(receipts.filter(type=""), "member")
        for member in sorted(told.keys() | stored.keys()):
            if not told[member] <= stored[member] <= told[member] + maybe[member]:
                yield f"Member {member} has {stored[member]:,} texts for {told[member]:,} {status}."


def each_round_had_one_holder() -> Iterator[str]:
    """Each round was done once, by the member who held it."""
    work = Revision.objects.filter(origin=Revision.Origin.WORK)
    by_holder = Q(assignment__closed_at__isnull=False, assignment__holder=F("author"))
    for pk in work.exclude(by_holder).values_list("assignment", flat=True):
        yield f"Assignment {pk} has a text by a member who did not hold it."
    rounds = Revision.objects.filter(COUNTS_AS_WORK).values("assignment").annotate(n=Count("pk"))
    for pk in rounds.filter(n__gt=1).values_list("assignment", flat=True):
        yield f"Assignment {pk} was done more than once."
    done = Assignment.objects.filter(closed_at__isnull=False, holder__isnull=False)
    has_text = Exists(Revision.objects.filter(assignment=OuterRef("pk")))
    for pk in done.filter(~has_text).values_list("pk", flat=True):
        yield f"Assignment {pk} was done, but has no text."


def segments_stand_where_their_revisions_say() -> Iterator[str]:
    """Each segment is finished, or has one open round with its latest text."""
    current = Assignment.objects.filter(CURRENT)
    places = current.values("project", "segment").annotate(n=Count("pk"))
    for project, segment in places.filter(n__gt=1).values_list("project", "segment"):
        yield f"Segment {segment} has several current rounds in project {project}."
    latest = Revision.objects.values("project", "segment").annotate(last=Max("pk")).values("last")
    revisions = Revision.objects.filter(pk__in=latest, segment__dataset=F("project__dataset"))
    same = current.filter(project=OuterRef("project"), segment=OuterRef("segment"))
    is_open = same.filter(is_final=False, history=OuterRef("history"), text=OuterRef("text"))
    for is_final, expected in ((True, same.filter(is_final=True)), (False, is_open)):
        astray = revisions.filter(~Exists(expected), is_final=is_final)
        for project, segment in astray.values_list("project", "segment"):
            yield f"Segment {segment} in project {project} does not follow its last revision."


def _count(rows: QuerySet[Any], by: str) -> Counter[int]:
    return Counter(dict(rows.values_list(by).annotate(Count("pk"))))
