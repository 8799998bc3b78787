"""What a member's device says, and what it can be told."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from multitext.text.typed import MAX_LENGTH, is_blank
from multitext.workflows.models import Receipt

MAX_ACTIONS = 200
MAX_HOLDING = 5_000

Status = Receipt.Status


class ActionType(StrEnum):
    SUBMIT = "submit"
    SKIP = "skip"
    AMEND = "amend"
    COMMENT = "comment"
    CONTRIBUTE = "contribute"
    ACKNOWLEDGE = "acknowledge"


PROJECT_ACTIONS = (ActionType.CONTRIBUTE, ActionType.ACKNOWLEDGE)
"""These name a project, and all others an assignment."""


@dataclass(frozen=True)
class Action:
    id: str
    type: ActionType
    assignment: int = 0
    text: str = ""
    flag: str = ""
    error_types: Sequence[str] = ()
    seconds: float | None = None
    draft: int | None = None
    project: str = ""
    version: str = ""
    language: str = ""
    source: str = ""


class Outcome(Enum):
    """What became of an action. Its name in lower case is the `code` that clients see."""

    ACCEPTED = (Status.ACCEPTED, "")
    TAKEN = (Status.KEPT, _("The lease had ended, and another member holds this segment now."))
    CLOSED = (Status.KEPT, _("This round was already over."))
    NOT_ELIGIBLE = (Status.KEPT, _("This round is no longer open to you."))
    TOO_LATE_TO_AMEND = (Status.KEPT, _("The segment had already moved on."))
    NOT_YOURS = (Status.REJECTED, _("This assignment was never yours."))
    EMPTY = (Status.REJECTED, _("The text is empty."))
    TOO_LONG = (Status.REJECTED, format_lazy(_("A text holds at most {} characters."), MAX_LENGTH))
    NOT_YOUR_PROJECT = (Status.REJECTED, _("This project is not open to you."))
    NO_PAIRS = (Status.REJECTED, _("This project takes no pairs from you."))
    WRONG_LANGUAGE = (Status.REJECTED, _("This project takes no pairs from that language."))
    DUPLICATE = (Status.REJECTED, _("You have already given this pair."))
    OUTDATED = (Status.REJECTED, _("The guidelines have changed since."))

    def __init__(self, status: Receipt.Status, reason: str) -> None:
        self.status = status
        self.reason = reason

    @property
    def code(self) -> str:
        return self.name.lower()


def fault_in(text: str) -> Outcome | None:
    """What keeps a cleaned text from being stored."""
    if len(text) > MAX_LENGTH:
        return Outcome.TOO_LONG
    return Outcome.EMPTY if is_blank(text) else None


class Kind(StrEnum):
    TRANSLATE = "translate"
    REVIEW = "review"

    @classmethod
    def of(cls, round: int) -> "Kind":
        return cls.REVIEW if round else cls.TRANSLATE


class Idle(StrEnum):
    """Why a member holds no work of a kind."""

    AWAY = "away"
    NO_LANGUAGE = "no_language"
    NOT_QUALIFIED = "not_qualified"
    NO_PROJECT = "no_project"
    PAUSED = "paused"
    RESERVED = "reserved"
    SKIPPED = "skipped"
    NEEDED_LATER = "needed_later"
    OWN_WORK = "own_work"
    GRACE = "grace"
    HELD_BY_OTHERS = "held_by_others"
    AWAITING_TRANSLATION = "awaiting_translation"
    LEVEL_TOO_LOW = "level_too_low"
    FINISHED = "finished"
