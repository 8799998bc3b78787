"""Who works in a project, and on which of its segments."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import RefusalError
from multitext.organizations.audit import record
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import Actor, require_role
from multitext.workflows import queries
from multitext.workflows.actions.releases import follow_team_change
from multitext.workflows.models import Project, Reservation, Seat

MAX_RESERVATIONS = 200


@transaction.atomic
def set_team(by: Actor, project: Project, members: Collection[Member]) -> None:
    """Give a project's work to these only. If all are volunteers, every other member keeps it."""
    require_role(by, Role.COORDINATOR)
    project.locked()
    chosen = set(members)
    if chosen == set(queries.team_of(project)):
        return
    project.seats.all().delete()
    Seat.objects.bulk_create(Seat(project=project, member=member) for member in chosen)
    save_changes(project, {"has_team": any(not member.is_volunteer for member in chosen)})
    record(
        by,
        "project.team",
        gettext_noop("Changed the team of %(project)s"),
        project=project.slug,
        members=sorted(map(str, chosen)),
    )
    follow_team_change()


@transaction.atomic
def add_to_team(by: Actor, project: Project, member: Member) -> None:
    """Let one more member in, and nobody out. It is part of joining, which has its own record."""
    require_role(by, Role.COORDINATOR)
    if project.locked().has_team or member.is_volunteer:
        Seat.objects.get_or_create(project=project, member=member)
        follow_team_change()


@transaction.atomic
def reserve(
    by: Actor,
    project: Project,
    member: Member,
    first_position: int,
    last_position: int,
    deadline: datetime,
) -> Reservation:
    """Until the deadline, each round of these segments that the member may do is theirs alone."""
    require_role(by, Role.COORDINATOR)
    project.locked()
    batch = Reservation(
        project=project,
        member=member,
        first_position=first_position,
        last_position=last_position,
        deadline=deadline,
    )
    _check(batch)
    batch.save()
    _record(
        by,
        "project.reserve",
        gettext_noop("Reserved segments %(first)s to %(last)s of %(project)s for %(member)s"),
        batch,
    )
    _follow_reservations(project)
    return batch


@transaction.atomic
def cancel_reservation(by: Actor, batch: Reservation) -> None:
    """Its member keeps the leases that they hold."""
    require_role(by, Role.COORDINATOR)
    batch.project.locked()
    batch.delete()
    _record(
        by,
        "project.unreserve",
        gettext_noop("Freed segments %(first)s to %(last)s of %(project)s from %(member)s"),
        batch,
    )
    _follow_reservations(batch.project)


def _check(batch: Reservation) -> None:
    project, now = batch.project, timezone.now()
    first, last = project.first_position, project.end_position
    if not first <= batch.first_position <= batch.last_position <= last:
        raise RefusalError(
            _("Choose a range within segments %(first)s to %(last)s.")
            % {"first": first, "last": last}
        )
    if batch.deadline <= now:
        raise RefusalError(_("The deadline has already passed."))
    if not queries.Roster().staffing(project).rounds_of(batch.member_id):
        raise RefusalError(
            _("%(member)s cannot be given work in this project.") % {"member": batch.member}
        )
    others = list(queries.reservations(now).filter(project=project))
    if len(others) >= MAX_RESERVATIONS:
        raise RefusalError(
            _("A project has at most %(limit)s reserved batches.") % {"limit": MAX_RESERVATIONS}
        )
    for other in others:
        if other.holds(batch.first_position) or batch.holds(other.first_position):
            raise RefusalError(
                _("Segments %(first)s to %(last)s are already reserved for %(member)s.")
                % _details(other)
            )


def _details(batch: Reservation) -> dict[str, object]:
    return {"first": batch.first_position, "last": batch.last_position, "member": str(batch.member)}


def _record(by: Actor, action: str, message: str, batch: Reservation) -> None:
    record(by, action, message, project=batch.project.slug, **_details(batch))


def _follow_reservations(project: Project) -> None:
    save_changes(project, project.reservations.aggregate(reserved_until=Max("deadline")))
    follow_team_change()
