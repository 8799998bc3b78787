from multitext.workflows.models.assignments import (
    CURRENT,
    HELD,
    LEASED,
    REVIEW,
    WAITING,
    Assignment,
    PastHolder,
    Receipt,
)
from multitext.workflows.models.drafts import Draft, PostEdit
from multitext.workflows.models.projects import (
    MAX_ERROR_TYPE_LENGTH,
    YEAR_IN_SECONDS,
    Acknowledgement,
    ErrorType,
    Project,
    Reservation,
    Seat,
    workflow_choices,
)
from multitext.workflows.models.revisions import COUNTS_AS_WORK, Comment, Revision, Suggestion

__all__ = [
    "COUNTS_AS_WORK",
    "CURRENT",
    "HELD",
    "LEASED",
    "MAX_ERROR_TYPE_LENGTH",
    "REVIEW",
    "WAITING",
    "YEAR_IN_SECONDS",
    "Acknowledgement",
    "Assignment",
    "Comment",
    "Draft",
    "ErrorType",
    "PastHolder",
    "PostEdit",
    "Project",
    "Receipt",
    "Reservation",
    "Revision",
    "Seat",
    "Suggestion",
    "workflow_choices",
]
