"""How fast a project moves, and when it will finish if it keeps that up."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from math import ceil

from django.utils import timezone

from multitext.reports.backlog import Pile
from multitext.reports.ledger import Ledger, Totals
from multitext.workflows.history import NOBODY, History, Step
from multitext.workflows.models import Project
from multitext.workflows.rules import Workflow

WINDOW_DAYS = 14
MAX_DAYS_AHEAD = 3650
LOTS = range(100)


@dataclass(frozen=True)
class Day:
    day: date
    submissions: int


@dataclass(frozen=True)
class Pace:
    today: date
    days: list[Day]
    """Those on which members submitted work, oldest first."""
    per_day: float
    remaining: int
    """The translations and reviews that are expected before every open segment is finished."""
    expected_finish: date | None


def pace_of(project: Project, ledger: Ledger, piles: Sequence[Pile]) -> Pace:
    today, by_day = timezone.localdate(timezone=ledger.zone), ledger.totals("day")
    days = [Day(day, counts["work"]) for (day,), counts in sorted(by_day.items()) if counts["work"]]
    window = min(WINDOW_DAYS, max((today - days[0].day).days, 0) + 1) if days else WINDOW_DAYS
    per_day = sum(each.submissions for each in days if (today - each.day).days < window) / window
    remaining = round(_remaining(project.rules, piles, ledger.totals("round")))
    finish = None
    if project.is_active and 0 < remaining <= per_day * MAX_DAYS_AHEAD:
        finish = today + timedelta(days=ceil(remaining / per_day))
    return Pace(today, days, per_day, remaining, finish)


def _remaining(rules: Workflow, piles: Sequence[Pile], by_round: Totals) -> float:
    """Follow the workflow down every path, each round editing as often as it has so far."""

    @cache
    def rounds_from(history: History) -> float:
        seen = by_round[len(history),]
        edits = (seen["written"] + 1) / (seen["work"] + 2) if history else 1
        expected = 1.0
        for wrote, chance in ((True, edits), (False, 1 - edits)):
            after = (*history, Step(NOBODY, wrote))
            if chance and (lots := sum(rules.round_after(after, lot) is not None for lot in LOTS)):
                expected += chance * lots / len(LOTS) * rounds_from(after)
        return expected

    return sum(
        pile.segments * rounds_from(tuple(Step(NOBODY, step.wrote) for step in pile.history))
        for pile in piles
    )
