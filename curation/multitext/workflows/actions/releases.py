"""End leases without a submission, and remember who held them."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_noop

from multitext.organizations.audit import record
from multitext.organizations.bulk import batches
from multitext.organizations.compiled import compiled
from multitext.organizations.hints import announce
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.workflows import queries
from multitext.workflows.history import NOBODY, decode
from multitext.workflows.models import LEASED, Assignment, PastHolder

Reason = PastHolder.Reason


def release(assignments: Sequence[Assignment], reason: Reason, now: datetime) -> None:
    """Put leased assignments, which the caller has locked, back in the queue."""
    for batch in batches(assignments, 1000):
        PastHolder.objects.bulk_create(
            PastHolder(assignment=each, member_id=each.holder_id, reason=reason, ended_at=now)
            for each in batch
            if each.holder_id
        )
        freed = Assignment.objects.filter(pk__in=[assignment.pk for assignment in batch])
        freed.update(holder=None, expires_at=None, queued_at=Now())
    for assignment in assignments:
        assignment.holder = assignment.expires_at = None
    if assignments:
        announce("work")


@transaction.atomic(savepoint=False)
def release_expired(now: datetime) -> None:
    release(_expired(now=now), Reason.EXPIRED, now)


@compiled
def _expired(*, now: datetime) -> QuerySet[Assignment]:
    return Assignment.objects.filter(expires_at__lte=now).select_for_update(skip_locked=True)


@transaction.atomic
def release_forbidden() -> None:
    """Withdraw each lease that its holder would not be given now."""
    roster = queries.Roster()

    def is_forbidden(assignment: Assignment) -> bool:
        project, history = roster.projects[assignment.project_id], decode(assignment.history)
        holder_id, position = assignment.holder_id or NOBODY, assignment.position
        return bool(
            not (project.is_active and project.covers(position))
            or roster.staffing(project).obstacle(holder_id, history)
            or roster.reserved_from(holder_id, project, position, history)
        )

    leases = queries.leased().filter(project__in=roster.projects).defer("text")
    suspects = [assignment.pk for assignment in leases if is_forbidden(assignment)]
    for batch in batches(sorted(suspects), 1000):
        locked = leases.filter(pk__in=batch).select_for_update().order_by("pk")
        release(list(filter(is_forbidden, locked)), Reason.WITHDRAWN, timezone.now())


def follow_team_change() -> None:
    release_forbidden()
    announce("team")


@transaction.atomic
def withdraw(by: Actor, assignments: QuerySet[Assignment]) -> int:
    """Take back the leases among some assignments. Return how many there were."""
    require_role(by, Role.COORDINATOR)
    chosen = Assignment.objects.filter(LEASED, pk__in=assignments.values("pk"))
    locked = list(chosen.select_for_update().order_by("pk"))
    release(locked, Reason.WITHDRAWN, timezone.now())
    if locked:
        record(by, "lease.withdraw", gettext_noop("Withdrew leases: %(count)s"), count=len(locked))
    return len(locked)
