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


def authors(history: History) -> set[int]:
    return {step.member_id for step in history}


def writers(history: History) -> set[int]:
    return {step.member_id for step in history if step.wrote}


def with_last_writer(history: History, member_id: int) -> History:
    last = len(history) - len(since_last_change(history))
    return tuple(
        step._replace(member_id=member_id) if n == last else step for n, step in enumerate(history)
    )


def since_last_change(history: History) -> History:
    """The step that wrote the present text, and the approvals that followed it."""
    return history[max((n for n, step in enumerate(history) if step.wrote), default=0) :]
