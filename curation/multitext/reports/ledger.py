"""Count revisions without reading them all: the tallies, plus the few that have come since."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Count, Max, Q, QuerySet, Sum
from django.db.models.functions import TruncDate

from multitext.organizations.models import Organization
from multitext.reports.models import Tally
from multitext.workflows.models import COUNTS_AS_WORK, Project, Revision

COUNTS = {
    "submitted": Count("pk", filter=Q(origin__in=Revision.ROUNDS, is_amendment=False)),
    "work": Count("pk", filter=COUNTS_AS_WORK),
    "written": Count("pk", filter=COUNTS_AS_WORK & Q(history__endswith="*")),
}

Totals = Mapping[tuple[Any, ...], Counter[str]]
"""The `COUNTS` of each group. A group without revisions has zeros."""


class Ledger:
    def __init__(self, organization: Organization, projects: Sequence[Project]) -> None:
        self.zone = ZoneInfo(organization.time_zone)
        tallies = Tally.objects.filter(time_zone=organization.time_zone)
        self.up_to: int = tallies.aggregate(last=Max("up_to", default=0))["last"]
        # Both sides name the same revision, so a batch that is tallied meanwhile counts once.
        self._tallies = tallies.filter(project__in=projects, up_to__lte=self.up_to)
        self.untallied: QuerySet[Any] = Revision.objects.filter(
            project__in=projects, pk__gt=self.up_to
        ).annotate(day=TruncDate("created_at", tzinfo=self.zone))

    def totals(self, *by: str, **filters: object) -> Totals:
        """Group and filter by `project`, `author`, `round` and `day`."""
        totals: dict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
        for rows, counts in (
            (self._tallies, [Sum(name) for name in COUNTS]),
            (self.untallied, COUNTS.values()),
        ):
            named = {f"total_{n}": count for n, count in enumerate(counts)}
            for row in rows.filter(**filters).values_list(*by).annotate(**named):
                totals[row[: len(by)]].update(dict(zip(COUNTS, row[len(by) :], strict=True)))
        return totals
