"""A segment's history, which is all that a workflow needs to know about it."""

from functools import lru_cache
from typing import NamedTuple


class Step(NamedTuple):
    """One finished round."""

    member_id: int
    wrote: bool
    """True for a translation, and for a review that changed the text."""


History = tuple[Step, ...]

NOBODY = 0
"""The member id of a step that bars no member: one done by a stranger, or since reopened."""


def encode(history: History) -> str:
    """`12* 15 17*` says that member 12 translated, 15 approved and 17 edited."""
    return " ".join(f"{step.member_id}{'*' * step.wrote}" for step in history)


@lru_cache(maxsize=4096)
def decode(text: str) -> History:
    return tuple(Step(int(word.rstrip("*")), word.endswith("*")) for word in text.split())
