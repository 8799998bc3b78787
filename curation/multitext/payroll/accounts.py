"""What is owed: all work at today's rates, less what closed statements hold already.

The difference for a closed month is its adjustment, so no order of events pays twice or loses work.
"""

from collections import Counter, defaultdict
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from multitext.errors import RefusalError
from multitext.organizations.models import Member
from multitext.payroll import work
from multitext.payroll.models import Bonus, Decision, Ledger, Line, Per, Statement, Tally
from multitext.payroll.payslips import Month, Payslip
from multitext.payroll.sources import Sources
from multitext.payroll.tallies import Tallies
from multitext.payroll.tariff import Tariff

MAX_UNBOOKED = 2_000


class Terms(NamedTuple):
    """What the work on one line shares."""

    month: date
    project_id: int
    round: int
    per: str = ""
    price: Decimal | None = None
    currency: str = ""
    is_voluntary: bool = False


class Accounts:
    """Everyone's pay, or one member's, in a fixed number of queries and without a write."""

    def __init__(self, only: Member | None = None) -> None:
        ledger = Ledger.objects.first() or Ledger()
        self._whose = {"member": only} if only else {}
        self._tariff, self._sources = Tariff(), Sources()
        self.calendar = self._tariff.calendar
        self._segments, self._words = Counter[tuple[int, Terms]](), Counter[tuple[int, Terms]]()
        self._lines: dict[tuple[date, int], list[tuple[Terms, int, int]]] = defaultdict(list)
        self.is_counting = False
        """Whether the open months' figures are provisional, because booking is under way."""

        self._add_work(ledger, only)
        self.unrated = sum(
            count
            for (_, terms), count in self._segments.items()
            if terms.price is None and not terms.is_voluntary
        )
        """The pieces of work without a price, in all months."""
        self._subtract_frozen()
        self._statements = {
            (each.month, each.member_id): each for each in Statement.objects.filter(**self._whose)
        }
        self._bonuses = defaultdict(list)
        for bonus in Bonus.objects.filter(**self._whose).order_by("pk"):
            self._bonuses[bonus.month, bonus.member_id].append(bonus)
        self.is_counting |= Decision.objects.filter(**self._whose, is_booked=False).exists()
        self.is_counting |= (Ledger.objects.first() or Ledger()).version != ledger.version
        members = Member.objects.select_related("user").order_by("user__username")
        self.members = list(members.filter(pk=only.pk) if only else members)

    def months(self) -> list[date]:
        """Those that have a statement, the latest first."""
        return sorted({month for month, _ in (*self._lines, *self._bonuses)}, reverse=True)

    def month(self, month: date) -> Month:
        is_closed = self.calendar.is_closed(month)
        return Month(month, is_closed, self.is_counting and not is_closed, self.payslips(month))

    def payslips(self, month: date) -> list[Payslip]:
        return [
            self.payslip(month, member)
            for member in self.members
            if (month, member.pk) in self._lines or (month, member.pk) in self._bonuses
        ]

    def payslip(self, month: date, member: Member) -> Payslip:
        key, projects = (month, member.pk), self._sources.projects
        lines = [
            Line(**terms._asdict(), segments=segments, words=words)
            for terms, segments, words in self._lines.get(key, [])
        ]
        for line in lines:
            line.project = projects[line.project_id]
        lines.sort(key=lambda line: (line.month, line.project.slug, line.round, line.segments > 0))
        return Payslip(month, member, self._statements.get(key), lines, self._bonuses.get(key, []))

    def require_complete(self) -> None:
        if self.is_counting:
            raise RefusalError(_("Work is still being counted. Try again in a minute."))

    def _add_work(self, ledger: Ledger, only: Member | None) -> None:
        stored = list(Tally.objects.filter(**self._whose))
        revisions = work.unbooked(ledger.booked_up_to)
        revisions = revisions.filter(author=only) if only else revisions
        unbooked = work.read_revisions(revisions, self._sources, MAX_UNBOOKED)
        self.is_counting = len(unbooked) == MAX_UNBOOKED or any(map(self._tariff.is_stale, stored))
        fresh = Tallies(self._tariff)
        for each in unbooked:
            fresh.add(each)
        for tally in (*stored, *fresh.changed.values()):
            terms = self._terms_of(tally)
            self._segments[tally.member_id, terms] += tally.segments
            if terms.per == Per.WORD:
                self._words[tally.member_id, terms] += tally.words or 0

    def _terms_of(self, tally: Tally) -> Terms:
        place = (self.calendar.month_of(tally.first_at), tally.project_id, tally.round)
        rate = self._tariff.rate_for(tally)
        if rate is None:
            return Terms(*place, is_voluntary=tally.is_voluntary)
        if rate.per == Per.WORD and tally.words is None:
            return Terms(*place, rate.per)
        return Terms(*place, rate.per, rate.amount, rate.currency)

    def _subtract_frozen(self) -> None:
        whose = {f"statement__{name}": value for name, value in self._whose.items()}
        fields = ("statement__month", "statement__member", "segments", "words", *Terms._fields)
        frozen = Line.objects.filter(**whose).order_by("pk").values_list(*fields)
        for month, member, segments, words, *shared in frozen:
            terms = Terms(*shared)
            self._lines[month, member].append((terms, segments, words))
            self._segments[member, terms] -= segments
            self._words[member, terms] -= words
        for (member, terms), segments in self._segments.items():
            if (words := self._words[member, terms]) or segments:
                month = max(terms.month, self.calendar.first_open)
                self._lines[month, member].append((terms, segments, words))
