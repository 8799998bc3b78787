"""What becomes of the projects' work when a version changes or removes its segments."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Now
from django.utils import timezone

from multitext.datasets.models import Segment, SegmentChange, Text, Version
from multitext.datasets.versions.comparison import Difference, Kind
from multitext.jobs.actions import Report
from multitext.organizations.bulk import batches
from multitext.text.typed import clean_typed
from multitext.workflows.actions.releases import follow_team_change, release
from multitext.workflows.actions.rewrites import PAGE, Change, rewrite
from multitext.workflows.actions.rounds import NOT_BLANK, open_missing_rounds
from multitext.workflows.history import NOBODY, Step
from multitext.workflows.models import (
    CURRENT,
    LEASED,
    WAITING,
    Assignment,
    PastHolder,
    Project,
    Revision,
)
from multitext.workflows.versions import Versions, revisions_of

Origin = Revision.Origin
UNATTRIBUTED = (Step(NOBODY, wrote=True),)


def is_touched(project: Project, change: Difference | SegmentChange) -> bool:
    """Whether a text that the project's members went by has gone. Trimming is no change."""
    return change.kind == Kind.REMOVED or any(
        clean_typed(text) not in ("", clean_typed(change.after[language]))
        for language, text in change.before.items()
        if language != project.target or project.rules.corrects
    )


def move(version: Version) -> None:
    """Give assignments their segments' positions, and hand out no removed segment any more."""
    changes = version.changes.all()
    assignments = Assignment.objects.filter(project__dataset=version.dataset)
    moved = changes.filter(new_position__gt=0).exclude(new_position=F("old_position"))
    position = Subquery(Segment.objects.filter(pk=OuterRef("segment")).values("position"))
    behind = assignments.filter(segment__in=moved.values("segment")).exclude(position=position)
    behind.update(position=position, queued_at=Now())
    now, removed = timezone.now(), changes.filter(kind=Kind.REMOVED).values("segment")
    current = assignments.filter(CURRENT, segment__in=removed)
    release(
        list(current.filter(LEASED).select_for_update(of=["self"])),
        PastHolder.Reason.WITHDRAWN,
        now,
    )
    current.filter(closed_at=None).update(closed_at=now)
    current.update(is_final=False)


def follow(version: Version) -> None:
    """Reopen or keep the work on changed segments, and open the new ones. It can be repeated."""
    projects = list(version.dataset.projects.all())
    changed = version.changes.filter(kind=Kind.CHANGED).order_by("pk")
    for ids in batches(list(changed.values_list("pk", flat=True)) if projects else (), PAGE):
        changes = list(SegmentChange.objects.filter(pk__in=ids))
        for project in projects:
            _follow_page(version, project, [each for each in changes if is_touched(project, each)])
    for project in projects:
        open_missing_rounds(project)
    with transaction.atomic():
        move(version)  # on PostgreSQL, a sync may have opened a round during the switch
        follow_team_change()
        Version.objects.filter(pk=version.pk).update(is_followed=True)


def follow_if_interrupted(report: Report, version: int) -> dict[str, Any]:
    for each in Version.objects.filter(pk=version, is_followed=False):
        follow(each)
    return {}


@transaction.atomic
def _follow_page(version: Version, project: Project, changes: Sequence[SegmentChange]) -> None:
    project.locked()  # one follower at a time
    after = {each.segment_id: each.after for each in changes}
    # Whoever has held it may still send a translation of the old text.
    seen = Q(holder__isnull=False) | Q(past_holders__isnull=False) | Q(closed_at__isnull=False)
    made = revisions_of(project, after).values_list("segment", "event")
    done = {pk for pk, event_id in made if event_id == version.event_id}
    begun = project.assignments.filter(seen, segment__in=after.keys() - done)

    def decide(pk: int, past: Versions) -> list[Change]:
        existing = after[pk].get(project.target, "") if project.rules.corrects else ""
        if existing.strip() and past.authors == (None,) and past.texts == (past.latest,):
            return [Change(Origin.EXISTING, existing, UNATTRIBUTED)]  # nobody has corrected it yet
        if version.keeps_work:
            return [Change(Origin.SOURCE, past.latest, past.history, closes=past.is_final)]
        # Earlier authors may review again, or a small team could not.
        return [Change(Origin.SOURCE, past.latest, UNATTRIBUTED if past.latest else ())]

    rewrite(project, set(begun.values_list("segment", flat=True)), decide, version.event)
    sources = Text.objects.filter(
        segment=OuterRef("segment"), column__is_visible=True, content__regex=NOT_BLANK
    ).exclude(column__language=project.target)
    emptied = project.assignments.filter(WAITING, ~Exists(sources), segment__in=after, round=0)
    emptied.update(closed_at=timezone.now())
