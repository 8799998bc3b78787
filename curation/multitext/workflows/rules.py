"""The workflows. Each says, from a segment's history, which round follows.

Round 0 is the translation, and review round n needs verifier level n.
"""

from collections.abc import Callable
from dataclasses import dataclass

from multitext.workflows.history import History


@dataclass(frozen=True)
class Workflow:
    next_round: Callable[[History], int | None]
    """None when the segment is done."""
    reviews: int
    """The most that a segment can get."""


def copyedit(history: History) -> int | None:
    """One translation, two reviews, and a third only if either changed the text."""
    edited = any(step.wrote for step in history[1:3])
    return len(history) if len(history) < (4 if edited else 3) else None


WORKFLOWS = {"copyedit": Workflow(copyedit, reviews=3)}
