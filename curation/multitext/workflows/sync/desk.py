"""Decide what becomes of each action."""

from collections.abc import Collection
from functools import cached_property

from django.db.models import QuerySet

from multitext.organizations.compiled import compiled
from multitext.text.typed import clean_typed
from multitext.workflows.actions.releases import release
from multitext.workflows.amendments import is_amendable
from multitext.workflows.history import decode
from multitext.workflows.models import (
    CURRENT,
    Acknowledgement,
    Assignment,
    Comment,
    PastHolder,
    Project,
    Suggestion,
)
from multitext.workflows.staffing import Obstacle
from multitext.workflows.sync.messages import (
    PROJECT_ACTIONS,
    Action,
    ActionType,
    Outcome,
    Status,
    fault_in,
)
from multitext.workflows.sync.pairs import open_pair
from multitext.workflows.sync.recorder import Recorder
from multitext.workflows.sync.visit import Visit


class Desk:
    """Takes one member's actions in order. Call `flush` at the end: writes go in batches."""

    def __init__(self, visit: Visit, assignment_ids: Collection[int]) -> None:
        self.member, self.roster, self.now = visit.member, visit.roster, visit.now
        self.visit = visit
        self.assignments = {each.pk: each for each in _locked(ids=list(assignment_ids))}
        self._release_if_expired(self.assignments.values())
        self._recorder = Recorder(visit)

    def take(self, action: Action) -> Outcome:
        if action.type in PROJECT_ACTIONS:
            return self._take_for_project(action)
        assignment = self.assignments.get(action.assignment)
        if assignment is None or not self._was_ever_theirs(assignment):
            return Outcome.NOT_YOURS
        if action.type == ActionType.SKIP:
            return self._skip(assignment)
        text = clean_typed(action.text)
        is_comment = action.type == ActionType.COMMENT
        fault = fault_in(text)
        if fault and not (fault == Outcome.EMPTY and is_comment and action.flag):
            return fault
        if is_comment:
            return self._comment(assignment, text, action.flag)
        amends = action.type == ActionType.AMEND and assignment.closed_at is not None
        outcome = self._amend(assignment, action) if amends else self._submit(assignment, action)
        if outcome.status == Status.KEPT:
            Suggestion.objects.create(
                assignment=assignment, author=self.member, text=text, created_at=self.now
            )
        return outcome

    def flush(self) -> None:
        self._recorder.flush()

    def _take_for_project(self, action: Action) -> Outcome:
        project = next((p for p in self.roster.projects.values() if p.slug == action.project), None)
        if project is None or self.member.pk not in self.roster.staffing(project).skills:
            return Outcome.NOT_YOUR_PROJECT
        if action.type == ActionType.ACKNOWLEDGE:
            return self._acknowledge(project, action.version)
        self.flush()  # so that a pair is seen to repeat one in the same request
        opened = open_pair(self.visit, project, action)
        return opened if isinstance(opened, Outcome) else self._submit(opened, action)

    def _acknowledge(self, project: Project, version: str) -> Outcome:
        if version != project.guidelines_version:
            return Outcome.OUTDATED
        Acknowledgement.objects.get_or_create(
            project=project, member=self.member, version=version, defaults={"created_at": self.now}
        )
        return Outcome.ACCEPTED

    def _submit(self, assignment: Assignment, action: Action) -> Outcome:
        if assignment.closed_at:
            return Outcome.CLOSED
        if assignment.holder_id not in (None, self.member.pk):
            return Outcome.TAKEN
        if assignment.holder_id is None and self._obstacle(assignment):
            return Outcome.NOT_ELIGIBLE
        assignment.holder, assignment.expires_at, assignment.closed_at = self.member, None, self.now
        self._recorder.record(assignment, action, closed_at=self.now, is_amendment=False)
        return Outcome.ACCEPTED

    def _amend(self, assignment: Assignment, action: Action) -> Outcome:
        self.flush()
        if assignment.holder_id != self.member.pk or assignment.closed_at is None:
            return Outcome.CLOSED
        # Who did the round is settled, so it matters only that they are still qualified.
        if self._obstacle(assignment) == Obstacle.NOT_QUALIFIED:
            return Outcome.NOT_ELIGIBLE
        current, project = (
            self._lock_current(assignment),
            self.roster.projects[assignment.project_id],
        )
        if current is None or not is_amendable(assignment, current, project, self.now):
            return Outcome.TOO_LATE_TO_AMEND
        if current != assignment:
            self._cancel(current)
        self._recorder.record(assignment, action, closed_at=assignment.closed_at, is_amendment=True)
        assignment.save(update_fields=["is_final"])
        return Outcome.ACCEPTED

    def _skip(self, assignment: Assignment) -> Outcome:
        skipped = PastHolder.Reason.SKIPPED
        if assignment.closed_at is None and assignment.holder_id == self.member.pk:
            release([assignment], skipped, self.now)
            self._once_held.add(assignment.pk)
        elif assignment.closed_at is None:
            # The lease has ended already, but the wish not to get it again still counts.
            assignment.past_holders.create(member=self.member, reason=skipped, ended_at=self.now)
        return Outcome.ACCEPTED

    def _comment(self, assignment: Assignment, text: str, flag: str) -> Outcome:
        Comment.objects.create(
            project_id=assignment.project_id,
            segment_id=assignment.segment_id,
            author=self.member,
            text=text,
            flag=flag,
            created_at=self.now,
        )
        return Outcome.ACCEPTED

    def _lock_current(self, assignment: Assignment) -> Assignment | None:
        """The segment's open round or, if it is finished, its last."""
        same_segment = {"project": assignment.project_id, "segment": assignment.segment_id}
        # One that another sync has locked is being taken, and waiting for it could deadlock.
        found = Assignment.objects.filter(CURRENT, **same_segment)
        current = found.select_for_update(skip_locked=True).first()
        return current and self.assignments.get(current.pk, current)

    def _cancel(self, assignment: Assignment) -> None:
        """Close a round without a text, so that nobody who once held it approves the old one."""
        self._release_if_expired([assignment])
        assignment.closed_at = self.now
        assignment.save(update_fields=["closed_at"])

    def _release_if_expired(self, assignments: Collection[Assignment]) -> None:
        expired = [each for each in assignments if each.expires_at and each.expires_at <= self.now]
        release(expired, PastHolder.Reason.EXPIRED, self.now)

    def _was_ever_theirs(self, assignment: Assignment) -> bool:
        return assignment.holder_id == self.member.pk or assignment.pk in self._once_held

    @cached_property
    def _once_held(self) -> set[int]:
        past = PastHolder.objects.filter(member=self.member, assignment__in=list(self.assignments))
        return set(past.values_list("assignment", flat=True))

    def _obstacle(self, assignment: Assignment) -> Obstacle | None:
        project = self.roster.projects[assignment.project_id]
        if project.is_archived:
            return Obstacle.NOT_QUALIFIED
        return self.roster.staffing(project).obstacle(self.member.pk, decode(assignment.history))


@compiled
def _locked(*, ids: list[int]) -> QuerySet[Assignment]:
    return Assignment.objects.filter(pk__in=ids).select_for_update().order_by("pk")
