"""Pay as rows, for accountants and for the command line."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from multitext.organizations.moment import one_moment
from multitext.payroll.accounts import Accounts
from multitext.payroll.money import exact
from multitext.payroll.payslips import Payslip, segments_of
from multitext.workflows.sync.messages import Kind

Cell = str | int | Decimal | None
TASK_TYPES = {Kind.TRANSLATE: "translation", Kind.REVIEW: "verification"}


class Total(NamedTuple):
    """A member's pay in one currency. Their first row counts their work without a rate too."""

    month: str
    username: str
    name: str
    amount: Decimal | None
    currency: str | None
    translations: int
    reviews: int
    unrated: int
    state: str


class Entry(NamedTuple):
    """A line of a statement, a bonus or a deduction."""

    month: str
    username: str
    entry: str
    amount: Decimal | None
    currency: str
    work_month: str = ""
    project: str = ""
    round: int | None = None
    segments: int | None = None
    words: int | None = None
    per: str = ""
    rate: Decimal | None = None
    reason: str = ""


class Accounting(NamedTuple):
    """Fria||el's columns."""

    year: int
    month: int
    collection: str
    task_type: str
    translator_id: str
    translator_email: str
    completed_count: int


def totals(payslip: Payslip) -> Iterator[Total]:
    user = payslip.member.user
    for place, currency in enumerate(payslip.totals or [""]):
        lines = [e for e in payslip.lines if e.currency == currency or not (e.currency or place)]
        yield Total(
            f"{payslip.month:%Y-%m}",
            user.username,
            user.name,
            payslip.totals.get(currency),
            currency or None,
            segments_of(lines, Kind.TRANSLATE),
            segments_of(lines, Kind.REVIEW),
            0 if place else payslip.unrated,
            payslip.state,
        )


def entries(payslip: Payslip) -> Iterator[Entry]:
    whose = (f"{payslip.month:%Y-%m}", str(payslip.member))
    for line in payslip.lines:
        yield Entry(
            *whose,
            entry=line.kind.value if line.month == payslip.month else "adjustment",
            amount=line.amount,
            currency=line.currency,
            work_month=f"{line.month:%Y-%m}",
            project=line.project.slug,
            round=line.round,
            segments=line.segments,
            words=line.words or None,
            per=line.per,
            rate=None if line.price is None else exact(line.price, line.currency),
            reason=str(line.gap),
        )
    for bonus in payslip.bonuses:
        entry = "bonus" if bonus.amount > 0 else "deduction"
        amount = exact(bonus.amount, bonus.currency)
        yield Entry(*whose, entry, amount, bonus.currency, reason=bonus.reason)


def accounting(payslip: Payslip) -> Iterator[Accounting]:
    """An adjustment counts if it adds or withholds work, and not if it only changes a price."""
    counts = Counter[tuple[str, str]]()
    for line in payslip.lines:
        counts[f"dataset-{line.project.dataset.slug}", TASK_TYPES[line.kind]] += line.segments
    month, user = payslip.month, payslip.member.user
    for task, count in sorted(counts.items()):
        if count:
            yield Accounting(month.year, month.month, *task, user.username, user.email, count)


SHEETS: dict[str, tuple[Sequence[str], Callable[[Payslip], Iterable[Sequence[Cell]]]]] = {
    "totals": (Total._fields, totals),
    "lines": (Entry._fields, entries),
    "friallel": (Accounting._fields, accounting),
}


def sheet_of(name: str, month: date | None = None) -> tuple[Sequence[str], list[Sequence[Cell]]]:
    """A header, and the rows of one month or of all."""
    with one_moment():  # or a booking that runs meanwhile would make the figures provisional
        accounts = Accounts()
    if month is None or not accounts.calendar.is_closed(month):
        accounts.require_complete()
    header, rows_of = SHEETS[name]
    months = [month] if month else reversed(accounts.months())
    payslips = (payslip for each in months for payslip in accounts.payslips(each))
    return header, [row for payslip in payslips for row in rows_of(payslip)]
