"""Store the texts that a sync has accepted, and open the rounds that follow."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from multitext.organizations.hints import announce
from multitext.text.typed import clean_typed
from multitext.workflows.error_types import known_error_types
from multitext.workflows.history import Step, decode, encode
from multitext.workflows.models import (
    Assignment,
    Revision,
)
from multitext.workflows.sync.messages import (
    Action,
)
from multitext.workflows.sync.post_edits import Translation, record_post_edits
from multitext.workflows.sync.visit import Visit


class Recorder:
    """Gathers one member's work until `flush` writes it, in a few statements for any amount."""

    def __init__(self, visit: Visit) -> None:
        self.member, self.roster, self.now = visit.member, visit.roster, visit.now
        self._revisions: list[Revision] = []
        self._closed: list[Assignment] = []
        self._opened: list[Assignment] = []
        self._maybe_drafted: list[Translation] = []

    def record(
        self, assignment: Assignment, action: Action, *, closed_at: datetime, is_amendment: bool
    ) -> None:
        """Store a round's text, and open the round that follows from it."""
        if not is_amendment:
            self._closed.append(assignment)
        project = self.roster.projects[assignment.project_id]
        text = clean_typed(action.text)
        # An existing translation is verbatim, and approving it must leave it so.
        wrote = not assignment.round or text != clean_typed(assignment.text)
        text = text if wrote else assignment.text
        history = (*decode(assignment.history), Step(self.member.pk, wrote))
        next_round = project.round_after(history, assignment.position)
        assignment.is_final = next_round is None
        self._revisions.append(
            Revision(
                assignment=assignment,
                project=project,
                segment_id=assignment.segment_id,
                round=assignment.round,
                author=self.member,
                text=text,
                history=encode(history),
                is_final=assignment.is_final,
                is_amendment=is_amendment,
                error_types=self._known(action.error_types) if wrote and assignment.round else [],
                seconds=action.seconds,
                created_at=self.now,
            )
        )
        if project.has_had_drafts and not assignment.round:
            began_with_text = is_amendment or bool(assignment.text)
            self._maybe_drafted.append(
                Translation(self._revisions[-1], action.draft, began_with_text)
            )
        if next_round is not None:
            self._opened.append(
                Assignment(
                    project=project,
                    segment_id=assignment.segment_id,
                    position=assignment.position,
                    round=next_round,
                    history=encode(history),
                    text=text,
                    grace_ends_at=closed_at + project.grace,
                    is_final=False,
                )
            )

    def flush(self) -> None:
        for is_final in {assignment.is_final for assignment in self._closed}:
            closed = [each.pk for each in self._closed if each.is_final == is_final]
            Assignment.objects.filter(pk__in=closed).update(
                holder=self.member, expires_at=None, closed_at=self.now, is_final=is_final
            )
        Revision.objects.bulk_create(self._revisions)
        if self._maybe_drafted:
            record_post_edits(self._maybe_drafted)
        Assignment.objects.bulk_create(self._opened)
        if any(assignment.grace_ends_at == self.now for assignment in self._opened):
            announce("work")
        self._revisions, self._closed, self._opened, self._maybe_drafted = [], [], [], []

    def _known(self, error_types: Sequence[str]) -> list[str]:
        """A text is not refused for the sake of its labels."""
        return [name for name in dict.fromkeys(error_types) if name in self._error_types]

    @cached_property
    def _error_types(self) -> set[str]:
        return known_error_types()
