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
from multitext.workflows.models.error_types import MAX_ERROR_TYPE_LENGTH, ErrorType
from multitext.workflows.models.projects import YEAR_IN_SECONDS, Project, workflow_choices
from multitext.workflows.models.revisions import COUNTS_AS_WORK, Comment, Revision, Suggestion
from multitext.workflows.models.teams import Acknowledgement, Reservation, Seat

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
