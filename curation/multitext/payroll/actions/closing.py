from collections.abc import Collection
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import RefusalError
from multitext.organizations.audit import record
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.payroll.accounts import Accounts
from multitext.payroll.actions.booking import PAGES_PER_REQUEST, book, doubt_everything
from multitext.payroll.actions.pieces import locked
from multitext.payroll.models import Closing, Line, Statement
from multitext.payroll.months import Calendar, month_after
from multitext.payroll.payslips import Payslip


def close_month(by: Actor, month: date) -> Closing:
    """Freeze its statements. A sync that commits meanwhile becomes an adjustment in the next."""
    require_role(by, Role.COORDINATOR)
    _require_closable(Calendar(), month)
    doubt_everything()
    book(PAGES_PER_REQUEST)
    with locked():
        calendar = Calendar()
        _require_closable(calendar, month)
        book(max_pages=2)  # so that no frozen line has words that are yet to be counted
        accounts = Accounts()
        accounts.require_complete()
        if earlier := [each for each in accounts.months() if calendar.first_open <= each < month]:
            raise RefusalError(_("Close %(month)s first.") % {"month": f"{min(earlier):%Y-%m}"})
        for payslip in accounts.payslips(month):
            _freeze(payslip)
        record(by, "pay.close", gettext_noop("Closed %(month)s"), month=f"{month:%Y-%m}")
        now = timezone.now()  # only now, so that it is later than all the work that was frozen
        ends_at = min(now, calendar.start_of(month_after(month)))
        return Closing.objects.create(month=month, ends_at=ends_at, closed_at=now)


def _require_closable(calendar: Calendar, month: date) -> None:
    if calendar.is_closed(month):
        raise RefusalError(_("This month is closed."))
    if not calendar.has_begun(month):
        raise RefusalError(_("This month has not begun."))


def _freeze(payslip: Payslip) -> None:
    totals = {currency: str(amount) for currency, amount in payslip.totals.items()}
    statement = Statement.objects.create(month=payslip.month, member=payslip.member, totals=totals)
    for line in payslip.lines:
        line.statement = statement
    Line.objects.bulk_create(payslip.lines)


@locked()
def mark_paid(by: Actor, statements: Collection[Statement], *, is_paid: bool = True) -> None:
    """Marking a statement again keeps its first date."""
    require_role(by, Role.COORDINATOR)
    if is_paid:
        message = gettext_noop("Marked %(month)s as paid to %(username)s")
    else:
        message = gettext_noop("Marked %(month)s as not paid to %(username)s")
    for statement in statements:
        changing = Statement.objects.filter(pk=statement.pk, paid_at__isnull=is_paid)
        if changing.update(paid_at=timezone.now() if is_paid else None):
            record(by, "pay.paid", message, month=str(statement), username=str(statement.member))
