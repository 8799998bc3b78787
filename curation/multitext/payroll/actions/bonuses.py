from datetime import date
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import RefusalError
from multitext.organizations.audit import record
from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import Actor, require_role
from multitext.payroll.actions.pieces import locked
from multitext.payroll.models import Bonus
from multitext.payroll.money import rounded
from multitext.payroll.months import Calendar
from multitext.text.typed import clean_typed, is_blank


@locked()
def add_bonus(
    by: Actor,
    member: Member,
    amount: Decimal,
    currency: str,
    reason: str,
    month: date | None = None,
) -> Bonus:
    """A negative amount is a deduction. The month is by default the one that new work goes to."""
    require_role(by, Role.COORDINATOR)
    calendar = Calendar()
    month = month or calendar.current
    _require_open(calendar, month)
    if month > calendar.current:
        raise RefusalError(_("This month has not begun."))
    reason = "" if is_blank(reason) else clean_typed(reason)
    bonus = Bonus(
        month=month, member=member, amount=amount, currency=currency.upper(), reason=reason
    )
    bonus.full_clean()
    if not amount or amount != rounded(amount, bonus.currency):
        message = _("Give an amount other than zero, with no more decimals than the currency has.")
        raise ValidationError({"amount": message})
    bonus.save()
    message = gettext_noop("Added %(amount)s to the pay of %(username)s: %(reason)s")
    record(by, "pay.bonus", message, **_details(bonus))
    return bonus


@locked()
def delete_bonus(by: Actor, bonus: Bonus) -> None:
    require_role(by, Role.COORDINATOR)
    _require_open(Calendar(), bonus.month)
    message = gettext_noop("Took %(amount)s back out of the pay of %(username)s: %(reason)s")
    record(by, "pay.delete_bonus", message, **_details(bonus))
    Bonus.objects.filter(pk=bonus.pk).delete()


def _require_open(calendar: Calendar, month: date) -> None:
    if calendar.is_closed(month):
        raise RefusalError(_("This month is closed."))


def _details(bonus: Bonus) -> dict[str, str]:
    return {
        "amount": f"{rounded(bonus.amount, bonus.currency)} {bonus.currency}",
        "username": str(bonus.member),
        "reason": bonus.reason,
        "month": f"{bonus.month:%Y-%m}",
    }
