"""The geometry of charts, in percent of their box. Templates draw it, and CSS mirrors it."""

from datetime import date, timedelta
from typing import NamedTuple

from multitext.corpus.plots.geometry import Columns, columns, percent
from multitext.reports.pace import Pace
from multitext.reports.queries import ProjectStatus, RoundStatus

DAYS_SHOWN = 30


def daily(pace: Pace) -> Columns:
    counts = {each.day: each.submissions for each in pace.days}
    days = [pace.today - timedelta(days=ago) for ago in reversed(range(DAYS_SHOWN))]
    return columns([(day, counts.get(day, 0)) for day in days])


class Burndown(NamedTuple):
    start: date
    end: date
    top: int
    past: str
    """The points of a line."""
    future: str


def burndown(pace: Pace) -> Burndown | None:
    """The work that was left at the end of each day, and its way to zero at the present pace."""
    if not pace.days:
        return None
    start, end = pace.days[0].day - timedelta(days=1), pace.expected_finish or pace.today
    left = top = pace.remaining + sum(each.submissions for each in pace.days)

    def point(day: date, value: int) -> str:
        x = percent((day - start).days, (end - start).days)
        return f"{x:.2f},{100 - percent(value, top):.2f}"

    past = []
    for each in pace.days:
        past.append(point(each.day - timedelta(days=1), left))
        left -= each.submissions
        past.append(point(each.day, left))
    past.append(point(pace.today, left))
    future = f"{past[-1]} {point(end, 0)}" if pace.expected_finish else ""
    return Burndown(start, end, top, " ".join(dict.fromkeys(past)), future)


class RoundBar(NamedTuple):
    """Each length is from the bar's start, so that the longer ones are drawn first."""

    status: RoundStatus
    passed: float
    leased: float
    waiting: float


def round_bars(status: ProjectStatus) -> list[RoundBar]:
    """A finished segment has passed every round. Late rounds that none has reached are left out."""
    reached = [n.round for n in status.rounds if n.waiting or n.leased or n.submitted]
    bars, passed = [], status.finished
    for each in reversed(status.rounds[: max(reached, default=0) + 1]):
        ends = (passed, passed + each.leased, passed + each.leased + each.waiting)
        bars.append(RoundBar(each, *(percent(end, status.segments) for end in ends)))
        passed = ends[-1]
    return bars[::-1]
