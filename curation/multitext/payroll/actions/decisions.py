"""What a coordinator decides about work that is not plainly owed for."""

from collections.abc import Collection

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import RefusalError
from multitext.organizations.audit import record
from multitext.organizations.models import Event, Member, Role
from multitext.organizations.permissions import Actor, require_role
from multitext.payroll import work
from multitext.payroll.actions.booking import PAGES_PER_REQUEST, book
from multitext.payroll.actions.pieces import enter, locked
from multitext.payroll.models import Decision
from multitext.payroll.sources import Sources
from multitext.workflows.models import Suggestion


@locked()
def decide_late_work(by: Actor, suggestions: Collection[Suggestion], *, is_paid: bool) -> None:
    """Paid late work belongs to the month in which the server kept it."""
    require_role(by, Role.COORDINATOR)
    sources, ids = Sources(), sorted({each.pk for each in suggestions})
    found = work.read_suggestions(work.late().filter(pk__in=ids), sources)
    if not found or len(found) != len(ids):
        raise RefusalError(_("Choose late work from the list."))
    enter(found, sources, is_paid=is_paid)
    if is_paid:
        message = gettext_noop("Chose to pay for late work: %(count)s")
    else:
        message = gettext_noop("Chose not to pay for late work: %(count)s")
    record(by, "pay.late_work", message, count=len(found), suggestions=ids)


def decide_batch(by: Actor, event: Event, members: Collection[Member], *, is_paid: bool) -> None:
    """Decide on these members' work in an upload or an undo."""
    require_role(by, Role.COORDINATOR)
    authors = set(work.decided_with(event).values_list("author", flat=True).distinct())
    if not members or not authors.issuperset(member.pk for member in members):
        raise RefusalError(_("Choose members from the list."))
    if is_paid:
        message = gettext_noop("Chose to pay %(username)s for imported or undone work")
    else:
        message = gettext_noop("Chose not to pay %(username)s for imported or undone work")
    with locked():
        # A new row, so that a booking of the old decision notices and stops.
        Decision.objects.filter(event=event, member__in=members).delete()
        for member in set(members):
            Decision.objects.create(event=event, member=member, is_paid=is_paid)
            record(by, "pay.batch", message, username=str(member), event=event.pk)
    book(PAGES_PER_REQUEST)
