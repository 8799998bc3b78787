"""Sort work into kept sums."""

from collections.abc import Hashable, Iterable

from multitext.payroll.models import Tally
from multitext.payroll.tariff import Tariff
from multitext.payroll.work import Work


class Tallies:
    """Adds in memory, so that booking and a page's view of unbooked work agree."""

    def __init__(self, tariff: Tariff, stored: Iterable[Tally] = ()) -> None:
        self._tariff = tariff
        self._found = {self._key(_sample(e)): e for e in stored if not tariff.is_stale(e)}
        self.changed: dict[Hashable, Tally] = {}

    def add(self, work: Work) -> Tally:
        key, moment = self._key(work), work.accepted_at
        if key not in self._found:
            self._found[key] = Tally(
                member_id=work.member,
                project_id=work.project,
                round=work.round,
                is_voluntary=work.is_voluntary,
                first_at=moment,
                last_at=moment,
            )
        tally = self.changed[key] = self._found[key]
        tally.first_at, tally.last_at = min(tally.first_at, moment), max(tally.last_at, moment)
        tally.segments += 1
        if work.words is not None:
            tally.words = (tally.words or 0) + work.words
        return tally

    def _key(self, work: Work) -> Hashable:
        period = self._tariff.period_of(work.accepted_at)
        return work.member, work.project, work.round, period, work.is_voluntary, work.words is None


def _sample(tally: Tally) -> Work:
    place = (tally.member_id, tally.project_id, tally.round)
    return Work(None, None, *place, tally.first_at, tally.is_voluntary, tally.words)
