"""What review did to a project's texts. A coordinator's fix is nobody's edit."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from math import ceil
from typing import TYPE_CHECKING, Any

from multitext.corpus.edits import EditMeter, Edits
from multitext.jobs.actions import Report
from multitext.reports.members import MemberMeter, MemberRecord
from multitext.reports.models import Analysis
from multitext.reports.turns import trails_of
from multitext.text.words import words
from multitext.workflows.models import Project

if TYPE_CHECKING:
    from multitext.corpus.changes import Changes

MAX_TER_SEGMENTS = 20_000
REPORT_EVERY = 2_000


@dataclass(frozen=True)
class ErrorCount:
    error_type: str
    segments: int


@dataclass(frozen=True)
class Findings:
    words: int
    """In the latest texts."""
    edits: Edits
    changes: "Changes"
    """Over the segments that have had a review."""
    error_types: list[ErrorCount]
    members: list[MemberRecord]


@dataclass(frozen=True)
class LastAnalysis:
    made_at: datetime | None = None
    is_current: bool = False
    findings: dict[str, Any] | None = None


def last_analysis(project: Project) -> LastAnalysis:
    if stored := Analysis.objects.filter(project=project).first():
        return LastAnalysis(stored.made_at, stored.up_to == last_revision(project), stored.findings)
    return LastAnalysis()


def last_revision(project: Project) -> int:
    """An analysis that began at an earlier one is out of date."""
    return project.revisions.order_by("-pk").values_list("pk", flat=True).first() or 0


def edits(project: Project) -> Edits:
    """How much each review round changed, over the segments that have got that far."""
    meter = EditMeter(reviews := project.rules.reviews)
    for trail in trails_of(project):
        meter.add(trail.reviews(reviews))
    return meter.result()


def members(project: Project) -> list[MemberRecord]:
    meter = MemberMeter()
    for trail in trails_of(project):
        meter.add(trail)
    return meter.result()


def analyse(project: Project, report: Report | None = None) -> Findings:
    from multitext.corpus.changes import ChangeMeter  # keeps sacreBLEU out of the server

    total, reviews = project.dataset.segment_count, project.rules.reviews
    rounds, team, errors = EditMeter(reviews), MemberMeter(), Counter[str]()
    changes = ChangeMeter(ter_every=ceil(total / MAX_TER_SEGMENTS))
    word_count = 0
    for number, trail in enumerate(trails_of(project), 1):
        word_count += len(words(trail.latest))
        rounds.add(trail.reviews(reviews))
        team.add(trail)
        if edited := [turn for turn in trail.standing[1:] if turn.wrote]:
            changes.add(edited[0].before, edited[-1].after)
            errors.update({name for turn in edited for name in turn.error_types})
        elif trail.standing[1:]:
            changes.add(trail.latest, trail.latest)
        if report and number % REPORT_EVERY == 0:
            report(number / total, "")
    error_types = [ErrorCount(*each) for each in sorted(errors.items(), key=_commonest_first)]
    return Findings(word_count, rounds.result(), changes.result(), error_types, team.result())


def _commonest_first(entry: tuple[str, int]) -> tuple[int, str]:
    return -entry[1], entry[0]
