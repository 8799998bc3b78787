"""What came of a request that was paid for."""

from enum import StrEnum
from typing import NamedTuple, Self

import regex

from multitext.languages.codes import script_of
from multitext.text.scripts import is_written_in
from multitext.text.typed import LINE_BREAKS, MAX_LENGTH, clean_typed, is_blank
from multitext.text.words import fold, words

CONTROLS = regex.compile(r"\p{Cc}")


class Outcome(StrEnum):
    TRANSLATED = "translated"
    JOINED = "joined"
    """It had several lines."""
    REFUSED = "refused"
    EMPTY = "empty"
    CUT_OFF = "cut off"
    MORE_LINES = "more lines"
    OTHER_SCRIPT = "other script"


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

    def checked(self, source: str, target: str) -> Self:
        """A refusal or a remark need not be marked as one, but its form may give it away."""
        if self.outcome == Outcome.JOINED and not LINE_BREAKS.search(source.strip()):
            return type(self)(Outcome.MORE_LINES)
        quoted = set(words(fold(source)))  # a name may stay in the source's script
        own = [word for word in words(fold(self.text)) if word not in quoted]
        if not is_written_in(script_of(target), " ".join(own)):
            return type(self)(Outcome.OTHER_SCRIPT)
        return self
