"""Which rate a piece of work gets."""

from bisect import bisect_right
from collections import defaultdict
from datetime import date, datetime

from multitext.payroll.models import Rate, Tally
from multitext.payroll.months import Calendar
from multitext.workflows.sync.messages import Kind


def precedence(rate: Rate) -> tuple[object, ...]:
    """The highest wins: a member's, a project's, a round's, the latest to start, the last set."""
    scope = (rate.member_id, rate.project_id, rate.round, rate.starts_at)
    return (*(each is not None for each in scope), rate.starts_at, rate.pk)


class Tariff:
    """An organization's rates and calendar, read once."""

    def __init__(self) -> None:
        self.calendar = Calendar()
        self._rates = defaultdict(list)
        starts = set()
        for rate in sorted(Rate.objects.all(), key=precedence, reverse=True):
            self._rates[rate.kind, rate.member_id].append(rate)
            starts.add(rate.starts_at)
        self._starts = sorted(filter(None, starts))

    def rate_for(self, tally: Tally) -> Rate | None:
        """Anyone can volunteer through a link, so only a rate that names them pays a volunteer."""
        kind = Kind.of(tally.round)
        general = [] if tally.is_voluntary else self._rates[kind, None]
        for rate in (*self._rates[kind, tally.member_id], *general):
            fits = rate.project_id in (None, tally.project_id) and rate.round in (None, tally.round)
            if fits and (rate.starts_at is None or rate.starts_at <= tally.first_at):
                return rate
        return None

    def period_of(self, moment: datetime) -> tuple[date, int]:
        """Within a period, no month ends and no rate starts."""
        return self.calendar.month_of(moment), bisect_right(self._starts, moment)

    def is_stale(self, tally: Tally) -> bool:
        """Whether its pieces must be booked again, as when a backdated rate divides them."""
        is_divided = self.period_of(tally.first_at) != self.period_of(tally.last_at)
        return is_divided or tally.needs_recount
