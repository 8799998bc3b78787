"""What became of a member's latest work."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from django.db.models import QuerySet

from multitext.workflows.amendments import is_amendable
from multitext.workflows.models import COUNTS_AS_WORK, CURRENT, Assignment, Revision, Suggestion
from multitext.workflows.sync.exchange import Lease
from multitext.workflows.sync.sources import sources_for
from multitext.workflows.sync.visit import Visit

RECENT = 50


@dataclass(frozen=True)
class Submission:
    lease: Lease
    text: str
    error_types: list[str]
    submitted_at: datetime
    amendable: bool
    later: list[Revision]
    """The rounds since, each as last amended, and the changes to the text from outside."""
    finished: bool


def submissions_of(visit: Visit) -> list[Submission]:
    """Newest first."""
    mine = Revision.objects.filter(COUNTS_AS_WORK, author=visit.member).order_by("-pk")
    firsts = list(mine.select_related("assignment", "segment")[:RECENT])
    segment_ids = [first.segment_id for first in firsts]
    latest: dict[tuple[int, int], dict[int, Revision]] = defaultdict(dict)
    for each in Revision.objects.filter(segment__in=segment_ids).order_by("pk"):
        latest[each.project_id, each.segment_id][each.assignment_id] = each
    currents = {
        (each.project_id, each.segment_id): each
        for each in Assignment.objects.filter(CURRENT, segment__in=segment_ids)
    }
    sources = sources_for(visit, [first.assignment for first in firsts])

    def follow(first: Revision) -> Submission:
        done, project = first.assignment, visit.roster.projects[first.project_id]
        rounds, current = (
            latest[project.pk, done.segment_id],
            currents.get((project.pk, done.segment_id)),
        )
        return Submission(
            lease=Lease(done, project, first.segment.key, sources[done.pk]),
            text=rounds[done.pk].text,
            error_types=rounds[done.pk].error_types,
            submitted_at=first.created_at,
            amendable=current is not None and is_amendable(done, current, project, visit.now),
            later=_news([revision for pk, revision in rounds.items() if pk >= done.pk]),
            finished=current is not None and current.is_final,
        )

    return [follow(first) for first in firsts]


def _news(revisions: list[Revision]) -> list[Revision]:
    """Those after the first, less the reopenings and the like that left the text alone."""
    return [
        each
        for before, each in pairwise(revisions)
        if each.origin in Revision.ROUNDS or each.text != before.text
    ]


def kept_of(visit: Visit) -> QuerySet[Suggestion]:
    """The member's texts that came too late, newest first."""
    kept = Suggestion.objects.filter(author=visit.member).order_by("-pk")
    return kept.select_related("assignment__segment", "assignment__project")[:RECENT]
