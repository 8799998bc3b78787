"""Who may take a segment's next round, so that its later rounds still find someone."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from multitext.workflows.history import NOBODY, History, Step, authors
from multitext.workflows.rules import Workflow

Outcomes = tuple[bool, ...]
ANY_REVIEW_MAY_EDIT: Outcomes = (True, False)
EVERY_REVIEW_APPROVES: Outcomes = (False,)

NO_REVIEWS = -1
"""The level of a member who does not even do the reviews that are open to everyone."""


class Skill(NamedTuple):
    level: int
    translates: bool

    def covers(self, round: int, level: int) -> bool:
        return self.level >= level if round else self.translates


Team = frozenset[tuple[int, Skill]]
"""The id and skill of each member who can be counted on in one project."""


class Obstacle(StrEnum):
    NOT_QUALIFIED = "not_qualified"
    OWN_WORK = "own_work"
    NEEDED_LATER = "needed_later"


class Staffing:
    """The answers for one team and one project's rules.

    Members whose levels open the same reviews are peers: any one can stand in for another. So the
    search tries one of them, and serves all histories that differ only in names.
    """

    def __init__(self, workflow: Workflow, team: Team, *, members_may_return: bool) -> None:
        self.workflow = workflow
        self.members_may_return = members_may_return
        self.terms = (workflow, team, members_may_return)
        self.skills = dict(team)
        self._ranks = {
            member_id: sum(skill.level >= level for level in set(workflow.levels[1:]))
            for member_id, skill in team
        }
        self._peers: dict[int, list[int]] = defaultdict(list)
        for member_id in sorted(self._ranks, key=self._ranks.__getitem__):
            self._peers[self._ranks[member_id]].append(member_id)
        self.obstacle = lru_cache(maxsize=2048)(self._obstacle)
        self._good_choices = lru_cache(maxsize=2048)(self._search)

    def rounds_of(self, member_id: int) -> list[int]:
        """The rounds that a member can be qualified for, latest first."""
        skill, levels = self.skills.get(member_id), list(enumerate(self.workflow.levels))
        return [round for round, level in reversed(levels) if skill and skill.covers(round, level)]

    def is_stuck(self, history: History) -> bool:
        """Whether nobody on the team may take the round that follows."""
        return next(self._candidates(history), None) is None

    def _obstacle(self, member_id: int, history: History) -> Obstacle | None:
        """Why the member may not take the round that follows, if there is a reason."""
        if not self._is_qualified(member_id, history):
            return Obstacle.NOT_QUALIFIED
        if member_id in self._barred(history):
            return Obstacle.OWN_WORK
        *renamed, own = self._renamed((*history, Step(member_id, wrote=False)))
        choices = self._good_choices(tuple(renamed))
        if own.member_id not in choices:
            return Obstacle.NEEDED_LATER
        # Approving twice in a row adds nothing, so it is for when nobody else can.
        if history and history[-1].member_id == member_id and len(choices) > 1:
            return Obstacle.OWN_WORK
        return None

    def _renamed(self, history: History) -> History:
        """The same history, as done by the first members among each one's peers."""
        spare = {rank: iter(peers) for rank, peers in self._peers.items()}
        present = dict.fromkeys(step.member_id for step in history if step.member_id in self._ranks)
        names = {member_id: next(spare[self._ranks[member_id]]) for member_id in present}
        return tuple(Step(names.get(step.member_id, NOBODY), step.wrote) for step in history)

    def _search(self, history: History) -> set[int]:
        """Those who keep the best prospect that the team has of finishing the segment.

        That is to finish whatever the reviews find, or else to finish if they change nothing.
        A team with neither prospect still gets its early rounds.
        """
        candidates = set(self._candidates(history))
        for outcomes in (ANY_REVIEW_MAY_EDIT, EVERY_REVIEW_APPROVES):
            if good := {c for c in candidates if self._finishes_after(c, history, outcomes)}:
                return good
        return candidates

    def _finishes_after(self, member_id: int, history: History, outcomes: Outcomes) -> bool:
        possible = outcomes if history else (True,)
        return all(
            self._finishes((*history, Step(member_id, wrote)), outcomes) for wrote in possible
        )

    def _finishes(self, history: History, outcomes: Outcomes) -> bool:
        return self.workflow.round_after(history, lot=0) is None or any(
            self._finishes_after(member_id, history, outcomes)
            for member_id in self._candidates(history)
        )

    def _candidates(self, history: History) -> Iterator[int]:
        """Who could do the next round. Of peers who are new to it, the first stands for all."""
        if not history:
            teams = self._peers.values()
            return (peers[0] for peers in teams if any(self.skills[m].translates for m in peers))
        earlier = authors(history)
        newcomers = (
            next((member_id for member_id in peers if member_id not in earlier), NOBODY)
            for peers in self._peers.values()
        )
        possible = (*earlier - self._barred(history), *newcomers)
        return (member_id for member_id in possible if self._is_qualified(member_id, history))

    def _is_qualified(self, member_id: int, history: History) -> bool:
        skill, round = self.skills.get(member_id), self.workflow.next_round(history)
        if skill is None or round is None:
            return False
        return skill.covers(round, self.workflow.level(history))

    def _barred(self, history: History) -> set[int]:
        return self.workflow.barred(history, members_may_return=self.members_may_return)


staffing_for = lru_cache(maxsize=256)(Staffing)
"""A team seldom changes, so its answers are kept between requests."""
