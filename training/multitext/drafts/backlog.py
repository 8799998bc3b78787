"""Which segments need a draft. Only the head of the queue is read, however long it is."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from multitext.datasets.queries import MAX_PAGE
from multitext.drafts.models import Drafting
from multitext.drafts.queries import offering, source_texts, valid_drafts
from multitext.experiments.models import Experiment
from multitext.organizations.bulk import batches
from multitext.workflows import queries
from multitext.workflows.models import Assignment, Project


class Wanted(NamedTuple):
    segment_id: int
    source: str


def backlog_of(drafting: Drafting, model: Experiment, ahead: int) -> list[Wanted]:
    """Those without a draft by this model of their present source, the soonest needed first."""
    # A deleted model's name may have gone to another.
    own = valid_drafts(drafting).filter(model=model.slug, created_at__gte=model.created_at)
    lacking = Assignment.objects.filter(~Exists(own.filter(segment=OuterRef("segment"))))
    lacking = lacking.annotate(source=Subquery(source_texts(drafting).values("content")))
    rows = lacking.order_by("position").values_list("segment", "source")
    found = dict(row for ids in _pages(drafting.project, ahead) for row in rows.filter(pk__in=ids))
    return [Wanted(pk, source) for pk, source in found.items() if source]


def ready_count(drafting: Drafting) -> int:
    """How many of the segments that are held, or next in line, have a draft."""
    if not offering().filter(project=drafting.project).exists():
        return 0
    own = valid_drafts(drafting).filter(segment=OuterRef("segment")).exclude(text="")
    ready = Assignment.objects.filter(Exists(own))
    return sum(ready.filter(pk__in=ids).count() for ids in _pages(drafting.project, drafting.ahead))


def _pages(project: Project, ahead: int) -> Iterator[list[int]]:
    for head in _heads(project, ahead):
        yield from batches(head.values_list("pk", flat=True), MAX_PAGE)


def _heads(project: Project, ahead: int) -> Iterator[QuerySet[Assignment]]:
    """What members hold, then what they will be given from reserved batches and from the rest."""
    yield queries.leased().filter(project=project, round=0).order_by("position")
    rest = queries.waiting().filter(project.in_range, project=project, round=0).order_by("position")
    for batch in queries.reservations(timezone.now()).filter(project=project):
        yield rest.filter(batch.in_range)[:ahead]
        rest = rest.exclude(batch.in_range)
    yield rest[:ahead]
