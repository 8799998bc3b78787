"""What a row of a file says about the work on its segment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from multitext.errors import RefusalError
from multitext.formats.friallel import MAX_ROUNDS, Columns
from multitext.handover.models import MAX_NAME_LENGTH
from multitext.languages.wording import grouped, worded
from multitext.text.typed import MAX_LENGTH, clean_typed, is_blank


class Turn(NamedTuple):
    text: str
    author: str


@dataclass(frozen=True)
class Entry:
    turns: Sequence[Turn] = ()
    """The translation, then each review."""
    final: str = ""
    cells: Mapping[str, str] | None = None
    """As they stand in an export of Fria||el, by the ends of their names, if not empty."""

    @property
    def text(self) -> str:
        return self.final or (self.turns[-1].text if self.turns else "")

    @property
    def has_credits(self) -> bool:
        return self.cells is not None or any(turn.author for turn in self.turns)

    def check(self, key: str) -> "Entry":
        if any(len(text) > MAX_LENGTH for text in (self.final, *(t.text for t in self.turns))):
            raise RefusalError(
                worded(
                    "A text of segment {key} is longer than {limit} characters.",
                    key=key,
                    limit=grouped(MAX_LENGTH),
                )
            )
        if any(len(turn.author) > MAX_NAME_LENGTH for turn in self.turns):
            raise RefusalError(
                worded(
                    "An author of segment {key} has more than {limit} characters. Check that its "
                    "cells are in the right columns.",
                    key=key,
                    limit=MAX_NAME_LENGTH,
                )
            )
        return self


def translation(text: str, author: str) -> Entry:
    return Entry([Turn(text, clean_typed(author))] if (text := _cleaned(text)) else [])


def history(columns: Columns, facts: Mapping[str, str]) -> Entry:
    """A round whose text is lost repeats the one before, or else the first that is known."""
    texts = [_cleaned(facts.get(columns.text(round), "")) for round in range(MAX_ROUNDS)]
    while texts and not texts[-1]:
        texts.pop()
    turns, latest = [], next(filter(None, texts), "")
    for round, text in enumerate(texts):
        latest = text or latest
        turns.append(Turn(latest, clean_typed(facts.get(columns.author(round), ""))))
    names = (name for name in columns.names(MAX_ROUNDS) if name in facts)
    cells = {name.removeprefix(columns.language): facts[name] for name in names}
    return Entry(turns, _cleaned(facts.get(columns.final, "")), cells)


def _cleaned(text: str) -> str:
    return "" if is_blank(text) else clean_typed(text)
