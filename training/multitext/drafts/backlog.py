"""Which segments need a draft. Only the head of the queue is read, however long it is."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from multitext.drafts.models import Drafting
from multitext.drafts.queries import source_texts, valid_drafts
from multitext.experiments.models import Experiment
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
    rows = (
        row
        for head in _heads(drafting.project, ahead)
        for row in lacking.filter(pk__in=list(head.values_list("pk", flat=True)))
        .order_by("position")
        .values_list("segment", "source")
    )
    # A segment that is leased meanwhile is met twice.
    return [Wanted(pk, source) for pk, source in dict(rows).items() if source]


def _heads(project: Project, ahead: int) -> Iterator[QuerySet[Assignment]]:
    """What members hold, then what they will be given from reserved batches and from the rest."""
    yield queries.leased().filter(project=project, round=0)
    rest = queries.waiting().filter(project.in_range, project=project, round=0).order_by("position")
    for batch in queries.reservations(timezone.now()).filter(project=project):
        yield rest.filter(batch.in_range)[:ahead]
        rest = rest.exclude(batch.in_range)
    yield rest[:ahead]
