"""Why waiting work cannot move."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from multitext.organizations.models import Qualification
from multitext.reports.backlog import Backlog, Pile
from multitext.reports.causes import STUCK, Cause, Need, explain
from multitext.workflows.models import Project, Seat
from multitext.workflows.staffing import Skill


@dataclass(frozen=True)
class Holdup:
    cause: str
    segments: int
    round: int | None
    members: list[str]
    """Those whom the remedy is about."""
    message: str
    remedy: str

    @property
    def is_stuck(self) -> bool:
        return self.cause in STUCK


Verdict = tuple[Cause, set[str]]


class Diagnosis:
    """Reads once what the queue's roster leaves out: the members who are not counted on."""

    def __init__(self, projects: Sequence[Project], backlog: Backlog) -> None:
        self.backlog = backlog
        self._people: dict[str, list[Qualification]] = defaultdict(list)
        for each in Qualification.objects.filter(
            language__in={project.target for project in projects},
            member__is_active=True,
            member__user__is_active=True,
        ).select_related("member__user"):
            self._people[each.language].append(each)
        self._seats = set(
            Seat.objects.filter(project__in=projects).values_list("project", "member")
        )
        self._qualified: dict[tuple[int, Need], list[Qualification]] = {}

    def holdups(self, project: Project, without_source: int) -> list[Holdup]:
        piles = [pile for pile in self.backlog.piles[project.pk] if not pile.is_leased]
        waiting = sum(pile.segments for pile in piles)
        if project.is_archived:
            return [_holdup(Cause.ARCHIVED, waiting)] if waiting else []
        found = [
            _holdup(Cause.PAUSED, 0 if project.is_active else waiting),
            *self._by_round(project, piles),
            _holdup(Cause.NO_SOURCE, without_source),
            _holdup(Cause.OUTSIDE_RANGE, self.backlog.outside[project.pk]),
        ]
        return [each for each in found if each.segments]

    def _by_round(self, project: Project, piles: Sequence[Pile]) -> Iterator[Holdup]:
        counts, names = (
            Counter[tuple[Need, Cause]](),
            defaultdict[tuple[Need, Cause], set[str]](set),
        )
        rules, staffing = project.rules, self.backlog.roster.staffing(project)
        for pile in piles:
            need = Need(pile.round, rules.level(pile.history))
            judge = self._why_stuck if staffing.is_stuck(pile.history) else self._why_held_back
            if verdict := judge(project, pile, need):
                counts[need, verdict[0]] += pile.segments
                names[need, verdict[0]] |= verdict[1]
        for (need, cause), count in sorted(counts.items()):
            yield _holdup(cause, count, need, sorted(names[need, cause]))

    def _why_stuck(self, project: Project, pile: Pile, need: Need) -> Verdict:
        qualified = self._qualified_for(project, need)
        barred = project.rules.barred(pile.history, members_may_return=project.members_may_return)
        absent = defaultdict(set)
        for member in (each.member for each in qualified if each.member_id not in barred):
            needs_seat = project.has_team or member.is_volunteer
            if needs_seat and (project.pk, member.pk) not in self._seats:
                absent[Cause.OFF_TEAM].add(str(member))
            else:
                absent[Cause.AWAY if member.is_away else Cause.NO_CAPACITY].add(str(member))
        for cause in (Cause.AWAY, Cause.NO_CAPACITY, Cause.OFF_TEAM):
            if cause in absent:
                return cause, absent[cause]
        return Cause.OWN_WORK if qualified else Cause.UNQUALIFIED, set()

    def _why_held_back(self, project: Project, pile: Pile, need: Need) -> Verdict | None:
        """Someone may take it, but perhaps not yet, or only one member."""
        if not (pile.reservation or project.guidelines_version):
            return None
        obstacle = self.backlog.roster.staffing(project).obstacle
        people, batch = self._qualified_for(project, need), pile.reservation
        is_reserved = batch is not None and not obstacle(batch.member_id, pile.history)
        if batch and is_reserved:
            people = [each for each in people if each.member_id == batch.member_id]
        unread = set()
        for member in (e.member for e in people if not obstacle(e.member_id, pile.history)):
            if self.backlog.knows_guidelines(project, member.pk):
                return (Cause.RESERVED, {str(member)}) if is_reserved else None
            unread.add(str(member))
        return Cause.GUIDELINES, unread

    def _qualified_for(self, project: Project, need: Need) -> list[Qualification]:
        if (project.pk, need) not in self._qualified:
            self._qualified[project.pk, need] = [
                each
                for each in self._people[project.target]
                if Skill(each.verifier_level, each.translates).covers(*need)
            ]
        return self._qualified[project.pk, need]


def _holdup(
    cause: Cause, segments: int, need: Need | None = None, members: Sequence[str] = ()
) -> Holdup:
    round = need.round if need else None
    return Holdup(cause.value, segments, round, list(members), *explain(cause, segments, need))
