"""Who may take a segment's next round, so that its later rounds still find someone."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from multitext.workflows.history import History, Step
from multitext.workflows.rules import Workflow

Outcomes = tuple[bool, ...]
ANY_REVIEW_MAY_EDIT: Outcomes = (True, False)
EVERY_REVIEW_APPROVES: Outcomes = (False,)


class Skill(NamedTuple):
    level: int
    translates: bool

    def covers(self, round: int) -> bool:
        return self.level >= round if round else self.translates


Team = frozenset[tuple[int, Skill]]
"""The id and skill of each member who can be counted on in one target language."""


class Obstacle(StrEnum):
    NOT_QUALIFIED = "not_qualified"
    OWN_WORK = "own_work"
    NEEDED_LATER = "needed_later"


class Staffing:
    """The answers for one team and one project's rules."""

    def __init__(self, workflow: Workflow, team: Team, *, members_may_return: bool) -> None:
        self.workflow = workflow
        self.members_may_return = members_may_return
        self.skills = dict(team)
        self._alike: dict[Skill, list[int]] = defaultdict(list)
        for member_id, skill in sorted(team, key=lambda entry: entry[1]):
            self._alike[skill].append(member_id)
        self.obstacle = lru_cache(maxsize=2048)(self._obstacle)

    def rounds_of(self, member_id: int) -> list[int]:
        """The rounds that a member is qualified for, latest first."""
        skill = self.skills.get(member_id)
        return [n for n in range(self.workflow.reviews, -1, -1) if skill and skill.covers(n)]

    def is_stuck(self, history: History) -> bool:
        """Whether nobody on the team may take the round that follows."""
        return next(self._candidates(history), None) is None

    def _obstacle(self, member_id: int, history: History) -> Obstacle | None:
        """Why the member may not take the round that follows, if there is a reason."""
        if self.workflow.next_round(history) not in self.rounds_of(member_id):
            return Obstacle.NOT_QUALIFIED
        if member_id in self._barred(history):
            return Obstacle.OWN_WORK
        choices = self._good_choices(history)
        if self._stand_in(member_id, history) not in choices:
            return Obstacle.NEEDED_LATER
        # Approving twice in a row adds nothing, so it is for when nobody else can.
        if history and history[-1].member_id == member_id and len(choices) > 1:
            return Obstacle.OWN_WORK
        return None

    def _good_choices(self, history: History) -> set[int]:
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
        return self.workflow.next_round(history) is None or any(
            self._finishes_after(member_id, history, outcomes)
            for member_id in self._candidates(history)
        )

    def _candidates(self, history: History) -> Iterator[int]:
        """Who could do the next round. Of newcomers with the same skill, one stands for all."""
        round, barred = self.workflow.next_round(history), self._barred(history)
        for member_id in (*self._newcomers(history).values(), *_authors(history) - barred):
            skill = self.skills.get(member_id)
            if skill and round is not None and skill.covers(round):
                yield member_id

    def _newcomers(self, history: History) -> dict[Skill, int]:
        authors = _authors(history)
        firsts = {
            skill: next((member_id for member_id in members if member_id not in authors), None)
            for skill, members in self._alike.items()
        }
        return {skill: first for skill, first in firsts.items() if first is not None}

    def _stand_in(self, member_id: int, history: History) -> int:
        if member_id in _authors(history):
            return member_id
        return self._newcomers(history)[self.skills[member_id]]

    def _barred(self, history: History) -> set[int]:
        if self.members_may_return:
            # Others' approvals leave the text its writer's own.
            return set([step.member_id for step in history if step.wrote][-1:])
        return _authors(history)


def _authors(history: History) -> set[int]:
    return {step.member_id for step in history}


staffing_for = lru_cache(maxsize=32)(Staffing)
"""A team seldom changes, so its answers are kept between requests."""
