"""The month to which a moment belongs. A month is the date of its first day."""

import re
from bisect import bisect_right
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from multitext.errors import NotFoundError
from multitext.organizations.queries import organization_in_scope
from multitext.payroll.models import Closing

MONTH = r"2[0-9]{3}-(?:0[1-9]|1[0-2])"


def parse_month(text: str) -> date:
    if not re.fullmatch(MONTH, text):
        raise NotFoundError(f"{text!r} is not a month. Write it like 2027-01.")
    return date.fromisoformat(f"{text}-01")


def month_after(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)


class Calendar:
    """Open months follow the organization's time zone. A closed one keeps the end that it had."""

    def __init__(self) -> None:
        self.zone = ZoneInfo(organization_in_scope().time_zone)
        self.closings = list(Closing.objects.order_by("month"))
        self._ends = [closing.ends_at for closing in self.closings]
        self.first_open = month_after(self.closings[-1].month) if self.closings else date.min

    def month_of(self, moment: datetime) -> date:
        place = bisect_right(self._ends, moment)
        if place < len(self.closings):
            return self.closings[place].month
        return max(self.first_open, moment.astimezone(self.zone).date().replace(day=1))

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time.min, self.zone)

    def is_closed(self, month: date) -> bool:
        return month < self.first_open

    def has_begun(self, month: date) -> bool:
        return self.start_of(month) <= timezone.now()

    @property
    def current(self) -> date:
        """The month to which new work goes."""
        return max(self.first_open, self.month_of(timezone.now()))

    @property
    def open_since(self) -> datetime | None:
        return self._ends[-1] if self._ends else None
