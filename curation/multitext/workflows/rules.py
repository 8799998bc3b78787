"""The workflows. Each says, from a segment's history, which round follows and who may do it.

Round 0 is the translation, and each later one is a review. A workflow's fields are its options,
which a project fills from its own fields of the same names.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from multitext.organizations.models import MAX_LEVEL
from multitext.workflows.history import History, authors, since_last_change, writers

SENIOR = MAX_LEVEL


@dataclass(frozen=True)
class Workflow(ABC):
    label: ClassVar[Promise]
    corrects: ClassVar[bool] = False
    """It starts from the dataset's own translation, and asks what each change mends."""
    takes_pairs: ClassVar[bool] = False
    """Members may bring sentence pairs of their own."""

    @property
    @abstractmethod
    def levels(self) -> tuple[int, ...]:
        """The lowest verifier level that each possible round can need."""

    @abstractmethod
    def is_done(self, history: History) -> bool: ...

    @property
    def reviews(self) -> int:
        """The most that a segment can get."""
        return len(self.levels) - 1

    def round_name(self, number: int) -> str:
        return str(_("Review %(number)s") % {"number": number} if number else _("Translation"))

    def next_round(self, history: History) -> int | None:
        return None if self.is_done(history) else len(history)

    def round_after(self, history: History, lot: int) -> int | None:
        """The round to open for a segment that drew a lot from 0 to 99. Lot 0 gets the most."""
        return self.next_round(history)

    def level(self, history: History) -> int:
        """The verifier level that the next round needs."""
        return self.levels[len(history)]

    def barred(self, history: History, *, members_may_return: bool) -> set[int]:
        """Who may not do the next round, because of their earlier ones."""
        # Others' approvals leave the text its writer's own.
        return authors(since_last_change(history)[:1] if members_may_return else history)


@dataclass(frozen=True)
class Copyedit(Workflow):
    """One translation, two reviews, and a third only if either changed the text."""

    label = _("Translation and review")

    @property
    def levels(self) -> tuple[int, ...]:
        return (0, 1, 2, SENIOR)

    def is_done(self, history: History) -> bool:
        edited = any(step.wrote for step in history[1:3])
        return len(history) >= (4 if edited else 3)


@dataclass(frozen=True)
class Correction(Workflow):
    """Passes over an existing translation, then a senior reviewer's check of a random share."""

    label = _("Correction")
    corrects = True

    passes: int = 1
    spot_check_percent: int = 10

    @property
    def levels(self) -> tuple[int, ...]:
        return (0, *[1] * self.passes, SENIOR)

    def is_done(self, history: History) -> bool:
        return len(history) > self.reviews

    def round_name(self, number: int) -> str:
        names = {0: _("Existing translation"), self.reviews: _("Spot check")}
        return str(names.get(number) or super().round_name(number))

    def round_after(self, history: History, lot: int) -> int | None:
        is_spared = len(history) == self.reviews and lot >= self.spot_check_percent
        return None if is_spared else self.next_round(history)


@dataclass(frozen=True)
class Peer(Workflow):
    """Two approvals accept a text, and an edit starts them again, until a senior must decide."""

    label = _("Peer validation")
    takes_pairs = True

    edit_limit: int = 3

    @property
    def levels(self) -> tuple[int, ...]:
        # At worst, one approval comes before each edit.
        return (0, *[0, 0] * self.edit_limit, SENIOR)

    def is_done(self, history: History) -> bool:
        approvals = len(since_last_change(history)) - 1
        return approvals >= 2 or self._is_disputed(history[:-1])

    def level(self, history: History) -> int:
        return SENIOR if self._is_disputed(history) else 0

    def barred(self, history: History, *, members_may_return: bool) -> set[int]:
        """Whoever approved an earlier text may judge the new one."""
        return authors(since_last_change(history)) | (
            set() if members_may_return else writers(history)
        )

    def _is_disputed(self, history: History) -> bool:
        return sum(step.wrote for step in history[1:]) >= self.edit_limit


WORKFLOWS: dict[str, Workflow] = {
    "copyedit": Copyedit(),
    "correction": Correction(),
    "peer": Peer(),
}
