"""A statement as it is read, whether its month is open or closed."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property

from multitext.organizations.models import Member
from multitext.payroll.models import Bonus, Line, Statement
from multitext.payroll.money import rounded
from multitext.workflows.sync.messages import Kind


@dataclass
class Payslip:
    month: date
    member: Member
    statement: Statement | None = None
    """Once the month is closed."""
    lines: list[Line] = field(default_factory=list)
    bonuses: list[Bonus] = field(default_factory=list)

    @cached_property
    def totals(self) -> dict[str, Decimal]:
        if self.statement:
            return {code: Decimal(text) for code, text in sorted(self.statement.totals.items())}
        sums: dict[str, Decimal] = defaultdict(Decimal)
        entries: list[Line | Bonus] = [*self.lines, *self.bonuses]
        for each in entries:
            if each.amount is not None:
                sums[each.currency] += each.amount
        return {code: rounded(amount, code) for code, amount in sorted(sums.items())}

    @property
    def work(self) -> list[Line]:
        return [line for line in self.lines if line.month == self.month]

    @property
    def adjustments(self) -> list[Line]:
        return [line for line in self.lines if line.month != self.month]

    @property
    def translations(self) -> int:
        return segments_of(self.lines, Kind.TRANSLATE)

    @property
    def reviews(self) -> int:
        return segments_of(self.lines, Kind.REVIEW)

    @property
    def unrated(self) -> int:
        waiting = (line for line in self.lines if line.price is None and not line.is_voluntary)
        return sum(max(line.segments, 0) for line in waiting)

    @property
    def paid_at(self) -> datetime | None:
        return self.statement.paid_at if self.statement else None

    @property
    def state(self) -> str:
        return "paid" if self.paid_at else "closed" if self.statement else "open"


@dataclass(frozen=True)
class Month:
    month: date
    is_closed: bool
    is_counting: bool
    """Its figures are provisional."""
    payslips: list[Payslip]

    @property
    def totals(self) -> dict[str, Decimal]:
        sums: dict[str, Decimal] = defaultdict(Decimal)
        for payslip in self.payslips:
            for currency, amount in payslip.totals.items():
                sums[currency] += amount
        return dict(sorted(sums.items()))

    @property
    def unrated(self) -> int:
        return sum(payslip.unrated for payslip in self.payslips)

    @property
    def is_paid(self) -> bool:
        owed = [payslip for payslip in self.payslips if payslip.totals]
        return bool(owed) and all(payslip.paid_at for payslip in owed)


def segments_of(lines: list[Line], kind: Kind) -> int:
    return sum(line.segments for line in lines if line.kind == kind)
