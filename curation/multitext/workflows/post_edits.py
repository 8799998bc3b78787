"""Which translations started from a model's draft, and how much they changed it."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Avg, Count, Exists, OuterRef, Q, QuerySet, Subquery

from multitext.workflows.models import PostEdit, Project, Revision

UNTOUCHED = Q(distance=0)


@dataclass(frozen=True)
class Tally:
    username: str
    model: str
    segments: int
    untouched: int
    mean_change: float


def standing_post_edits(project: Project) -> QuerySet[PostEdit]:
    """Those from which the segments' present texts descend: neither replaced nor undone."""
    own = Revision.objects.filter(project=project, segment=OuterRef("revision__segment"))
    later = own.filter(pk__gt=OuterRef("revision"), round=0, origin__in=Revision.ROUNDS)
    found = PostEdit.objects.filter(~Exists(later), draft__project=project)
    return found.alias(text=Subquery(own.order_by("-pk").values("text")[:1])).exclude(text="")


def post_edits_of(project: Project, segment_ids: Collection[int]) -> dict[int, PostEdit]:
    """By segment id. Most projects need no query."""
    if not project.has_had_drafts:
        return {}
    found = standing_post_edits(project).filter(draft__segment__in=segment_ids)
    return {each.draft.segment_id: each for each in found.select_related("draft")}


def tallies_of(project: Project) -> list[Tally]:
    """By member and model, each translation as last amended, whatever has become of it since."""
    amendments = Revision.objects.filter(
        assignment=OuterRef("revision__assignment"), pk__gt=OuterRef("revision")
    )
    groups = ("revision__author__user__username", "draft__model")
    found = PostEdit.objects.filter(~Exists(amendments), draft__project=project)
    rows = found.values_list(*groups).annotate(
        segments=Count("pk"), untouched=Count("pk", filter=UNTOUCHED), mean=Avg("change")
    )
    return [Tally(*row) for row in rows.order_by(*groups)]
