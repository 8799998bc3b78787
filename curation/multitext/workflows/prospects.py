"""Whether a team can take a segment through all its rounds."""

from enum import StrEnum

from multitext.workflows.history import NOBODY, History, Step
from multitext.workflows.staffing import (
    ANY_REVIEW_MAY_EDIT,
    EVERY_REVIEW_APPROVES,
    Outcomes,
    Staffing,
)


class Prospect(StrEnum):
    ALWAYS = "always"
    UNLESS_EDITED = "unless_edited"
    NEVER = "never"


def prospect_of(staffing: Staffing) -> Prospect:
    start = (Step(NOBODY, wrote=True),) if staffing.workflow.corrects else ()
    if _finishes(staffing, start, ANY_REVIEW_MAY_EDIT):
        return Prospect.ALWAYS
    if _finishes(staffing, start, EVERY_REVIEW_APPROVES):
        return Prospect.UNLESS_EDITED
    return Prospect.NEVER


def _finishes(staffing: Staffing, history: History, outcomes: Outcomes) -> bool:
    """The queue gives a round only to those who keep the best prospect, so any of them will do."""
    if staffing.workflow.round_after(history, lot=0) is None:
        return True
    taker = next((each for each in staffing.skills if not staffing.obstacle(each, history)), None)
    return taker is not None and all(
        _finishes(staffing, (*history, Step(taker, wrote)), outcomes)
        for wrote in (outcomes if history else (True,))
    )
