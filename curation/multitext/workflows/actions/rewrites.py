"""Change segments from outside the rounds: by a coordinator, an upload or a new source.

Each change adds a revision and replaces the segment's current assignment, so that a reviewer who
was offline cannot approve the old text back in.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import connection, transaction
from django.utils import timezone

from multitext.datasets.models import Segment
from multitext.organizations.bulk import batches, insert_rows
from multitext.organizations.hints import announce
from multitext.organizations.models import Event
from multitext.organizations.tenancy import TenantModel
from multitext.workflows.actions.releases import release
from multitext.workflows.history import History, encode
from multitext.workflows.models import CURRENT, Assignment, PastHolder, Project, Revision
from multitext.workflows.versions import Versions, versions_of

PAGE = 500

Values = dict[str, int | str | None]
"""A row by column. Building models instead would hold the locks three times as long."""


@dataclass(frozen=True)
class Change:
    origin: Revision.Origin
    text: str
    history: History
    """The segment's history afterwards. An origin in `Revision.ROUNDS` adds the last step."""
    author_id: int | None = None
    closes: bool = False
    """Finish the segment, even if its workflow asks for more rounds.

    A change that is no round must say so for a finished segment to stay finished.
    """


Decide = Callable[[int, Versions], Sequence[Change]]
"""Given a segment's id and its state under a lock, the changes to make in order, if any."""


def rewrite(
    project: Project, segment_ids: Iterable[int], decide: Decide, event: Event | None
) -> int:
    """Return how many segments changed. Each page is a transaction, to stop no translator."""
    pages = batches(segment_ids, PAGE)
    changed = sum(_rewrite_page(project, page, decide, event) for page in pages)
    if changed:
        announce("team")
    return changed


@transaction.atomic
def _rewrite_page(project: Project, ids: list[int], decide: Decide, event: Event | None) -> int:
    now, current = timezone.now(), _lock_current(project, ids)
    decided = {pk: decide(pk, past) for pk, past in versions_of(project, ids).items()}
    changes = {pk: each for pk, each in decided.items() if each}
    _retire([each for each in current if each.segment_id in changes], now)
    _store(project, changes, event, now)
    return len(changes)


def _store(
    project: Project, changes: Mapping[int, Sequence[Change]], event: Event | None, now: datetime
) -> None:
    """For each change a closed assignment and its revision, and then the rounds that follow."""
    closed: list[Values] = []
    revisions: list[Values] = []
    opened: list[Values] = []
    at, event_id = connection.ops.adapt_datetimefield_value(now), event.pk if event else None
    for pk, position in Segment.objects.filter(pk__in=changes).values_list("pk", "position"):
        for change in changes[pk]:
            is_round = change.origin in Revision.ROUNDS
            next_round = _round_after(project, position, change)
            shared: Values = {
                "project_id": project.pk,
                "segment_id": pk,
                "round": project.rules.next_round(change.history[:-1]) or 0,
                "is_final": next_round is None and change is changes[pk][-1],
            }
            before = encode(change.history[:-1] if is_round else change.history)
            done = {"holder_id": change.author_id if is_round else None, "closed_at": at}
            closed.append({**shared, **done, "position": position, "history": before})
            after = {"text": change.text, "history": encode(change.history)}
            made = {"origin": str(change.origin), "author_id": change.author_id, "created_at": at}
            revisions.append({**shared, **after, **made, "event_id": event_id})
        if next_round is not None:
            opened.append({**shared, **after, "position": position, "round": next_round})
    _insert(Assignment, closed)
    just_closed = project.assignments.filter(segment__in=changes, closed_at=now)
    ids = sorted(just_closed.values_list("pk", flat=True))  # those that were retired come first
    for revision, assignment_id in zip(revisions, ids[-len(closed) :], strict=True):
        revision.update(assignment_id=assignment_id, is_amendment=False, error_types="[]")
    _insert(Revision, revisions)
    _insert(Assignment, opened)


def _round_after(project: Project, position: int, change: Change) -> int | None:
    if change.closes:
        return None
    if change.origin not in Revision.ROUNDS:
        # A coordinator can ask for a spot check that the lot had spared, and an edit keeps it.
        return project.rules.next_round(change.history)
    return project.round_after(change.history, position)


def _insert(model: type[TenantModel], rows: Sequence[Values]) -> None:
    if rows:
        insert_rows(model, list(rows[0]), [tuple(row.values()) for row in rows])


def _lock_current(project: Project, segment_ids: list[int]) -> list[Assignment]:
    project.locked()  # one opener at a time
    found = Assignment.objects.filter(CURRENT, project=project, segment__in=segment_ids)
    # By their ids: for the sake of the order, SQLite would walk all the project's assignments.
    in_order = Assignment.objects.filter(CURRENT, pk__in=found.values("pk")).order_by("pk")
    # A sync that we waited for may have opened a round, which only the next query can see.
    while True:
        locked = list(in_order.select_for_update().defer("text"))
        if found.count() == len(locked):
            return locked


def _retire(assignments: Sequence[Assignment], now: datetime) -> None:
    release([each for each in assignments if each.expires_at], PastHolder.Reason.WITHDRAWN, now)
    retired = Assignment.objects.filter(pk__in=[each.pk for each in assignments])
    retired.filter(closed_at=None).update(closed_at=now)
    retired.filter(is_final=True).update(is_final=False)
