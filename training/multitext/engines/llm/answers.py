"""What came of a request that was paid for."""

from enum import StrEnum
from typing import NamedTuple, Self

import regex

from multitext.text.typed import LINE_BREAKS, MAX_LENGTH, clean_typed, is_blank

CONTROLS = regex.compile(r"\p{Cc}")


class Outcome(StrEnum):
    TRANSLATED = "translated"
    JOINED = "joined"
    """It had several lines."""
    REFUSED = "refused"
    EMPTY = "empty"
    CUT_OFF = "cut off"


class Answer(NamedTuple):
    outcome: str
    text: str = ""
    """Empty unless it is a whole translation."""

    @classmethod
    def of(cls, text: str) -> Self:
        if is_blank(text):
            return cls(Outcome.EMPTY)
        if len(text) > MAX_LENGTH:
            return cls(Outcome.CUT_OFF)
        lines = [line.strip() for line in LINE_BREAKS.split(text) if not is_blank(line)]
        outcome = Outcome.JOINED if len(lines) > 1 else Outcome.TRANSLATED
        return cls(outcome, clean_typed(CONTROLS.sub(" ", " ".join(lines))))
