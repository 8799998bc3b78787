"""Sort work into kept sums."""

from collections.abc import Hashable, Iterable
from datetime import datetime

from multitext.payroll.models import Tally
from multitext.payroll.tariff import Tariff
from multitext.payroll.work import Work


class Tallies:
    """Adds in memory, so that booking and a page's view of unbooked work agree."""

    def __init__(self, tariff: Tariff, stored: Iterable[Tally] = ()) -> None:
        self._tariff = tariff
        self._found = {
            self._key(each.member_id, each.project_id, each.round, each.first_at, each.words): each
            for each in stored
            if not tariff.is_stale(each)
        }
        self.changed: dict[Hashable, Tally] = {}

    def add(self, work: Work) -> Tally:
        moment = work.accepted_at
        key = self._key(work.member, work.project, work.round, moment, work.words)
        if key not in self._found:
            place = {"member_id": work.member, "project_id": work.project, "round": work.round}
            self._found[key] = Tally(**place, first_at=moment, last_at=moment)
        tally = self.changed[key] = self._found[key]
        tally.first_at, tally.last_at = min(tally.first_at, moment), max(tally.last_at, moment)
        tally.segments += 1
        if work.words is not None:
            tally.words = (tally.words or 0) + work.words
        return tally

    def _key(
        self, member: int, project: int, round: int, moment: datetime, words: int | None
    ) -> Hashable:
        return member, project, round, self._tariff.period_of(moment), words is None
