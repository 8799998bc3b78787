from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from django.db.models import QuerySet

from multitext.datasets.models import Segment
from multitext.oversight.models import Proposal, ScanRow
from multitext.text.typed import MAX_LENGTH, clean_typed, is_blank
from multitext.workflows.models import Project, Revision


@dataclass
class Scanner(ABC):
    """A subclass's further fields are its scan's options."""

    project: Project

    origin: ClassVar[Revision.Origin] = Revision.Origin.EDIT
    """Of the revisions that its proposals become."""

    def segments(self) -> QuerySet[Segment]:
        """Those that are worth examining."""
        return self.project.dataset.segments.filter(self.project.in_range)

    @abstractmethod
    def examine(self, segment_ids: list[int]) -> Iterable[ScanRow]:
        """Unsaved rows, in the order of the segments."""

    def logged_as(self) -> tuple[str, dict[str, object]] | None:
        """The audit log's message and its details, if there are changes to apply."""
        return None


def new_text(latest: Revision, text: str) -> Proposal:
    """Propose another text, and leave the rounds as they are."""
    proposal = Proposal(
        revision=latest, text=clean_typed(text), history=latest.history, is_final=latest.is_final
    )
    if is_blank(proposal.text) or len(proposal.text) > MAX_LENGTH:
        proposal.text, proposal.status = latest.text, Proposal.Status.UNFIT
    return proposal
