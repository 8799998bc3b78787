"""Find a project's segments, and say where each stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import OuterRef, Q, QuerySet, Subquery, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Column, Segment
from multitext.errors import NotFoundError
from multitext.organizations.models import Member
from multitext.oversight.phrases import Phrase
from multitext.oversight.queries import texts
from multitext.oversight.queries.remarks import open_flags, open_suggestions
from multitext.workflows import queries
from multitext.workflows.history import decode
from multitext.workflows.models import CURRENT, Assignment, PostEdit, Project, Revision
from multitext.workflows.post_edits import UNTOUCHED, post_edits_of, standing_post_edits
from multitext.workflows.sync.sources import Texts

SEARCHED_AT_ONCE = 25_000
"""The most segments whose texts a page reads through."""

WRITTEN = (*Revision.ROUNDS, Revision.Origin.EDIT)
"""The origins of the revisions that are their author's own text or approval."""


class State(TextChoices):
    WAITING = "waiting", _("Waiting")
    STUCK = "stuck", _("Nobody may take it")
    LEASED = "leased", _("Held")
    FINISHED = "finished", _("Finished")
    UNOPENED = "unopened", _("Not opened")


class Drafted(TextChoices):
    USED = "used", _("From a machine draft")
    UNTOUCHED = "untouched", _("Untouched machine draft")


@dataclass(frozen=True)
class Standing:
    segment: Segment
    sources: Texts
    latest: Revision | None
    current: Assignment | None
    state: State
    is_flagged: bool
    has_suggestion: bool
    post_edit: PostEdit | None

    @property
    def text(self) -> str:
        return self.latest.text if self.latest else ""

    @property
    def revision_id(self) -> int:
        return self.latest.pk if self.latest else 0

    @property
    def round(self) -> int | None:
        """The open one."""
        return self.current.round if self.current and not self.current.is_final else None

    @property
    def holder(self) -> Member | None:
        return self.current.holder if self.current and self.state == State.LEASED else None


def segment_at(project: Project, position: int) -> Segment:
    if segment := project.dataset.segments.filter(position=position).first():
        return segment
    raise NotFoundError(f"{project.slug} has no segment at position {position}.")


def segment_keyed(project: Project, key: str) -> Segment:
    if segment := project.dataset.segments.filter(key=key).first():
        return segment
    raise NotFoundError(f"{project.slug} has no segment with the id {key}.")


def find_segments(
    project: Project,
    sources: Sequence[Column],
    *,
    q: str = "",
    state: str = "",
    round: int | None = None,
    member: Member | None = None,
    flagged: bool = False,
    suggested: bool = False,
    draft: str = "",
    event: int | None = None,
) -> QuerySet[Segment]:
    """In order, those that meet every condition. `q` is an id, or a part of either text."""
    found = project.dataset.segments.filter(project.in_range).order_by("position")
    if state == State.UNOPENED and round is not None:
        return found.none()
    if state or round is not None:
        current = Assignment.objects.filter(CURRENT, _in_state(project, state), project=project)
        current = current if round is None else current.filter(round=round, is_final=False)
        # A lookup for each segment: without statistics on a project, a join can be quadratic.
        own = Subquery(current.filter(segment=OuterRef("pk")).values("pk")[:1])
        found = found.alias(own=own).filter(own__isnull=state == State.UNOPENED)
    if member:
        held = queries.leased().filter(
            holder=member, project=project, expires_at__gt=timezone.now()
        )
        theirs = Q(pk__in=held.values("segment"))
        written = project.revisions.filter(author=member, origin__in=WRITTEN).values("segment")
        found = found.filter(theirs if state == State.LEASED else theirs | Q(pk__in=written))
    if flagged:
        found = found.filter(pk__in=open_flags(project).values("segment"))
    if suggested:
        found = found.filter(pk__in=open_suggestions(project).values("assignment__segment"))
    if draft:
        drafted = standing_post_edits(project)
        drafted = drafted.filter(UNTOUCHED) if draft == Drafted.UNTOUCHED else drafted
        found = found.filter(pk__in=drafted.values("draft__segment"))
    if event is not None:
        found = found.filter(pk__in=project.revisions.filter(event=event).values("segment"))
    if q:
        phrase = Phrase.typed(q)
        holds_it = Q(key=q) | phrase.may_be_in("source") | phrase.may_be_in("translation")
        found = texts.with_texts(found, project, sources).filter(holds_it)
    return found


def standings_of(
    project: Project, segments: Sequence[Segment], columns: Sequence[Column]
) -> list[Standing]:
    ids = [segment.pk for segment in segments]
    sources, latest = texts.sources_of(ids, columns), texts.latest_revisions(project, ids)
    found = Assignment.objects.filter(CURRENT, project=project, segment__in=ids).defer("text")
    current = {each.segment_id: each for each in found.select_related("holder__user")}
    flagged = set(open_flags(project).filter(segment__in=ids).values_list("segment", flat=True))
    suggested = open_suggestions(project).filter(assignment__segment__in=ids)
    kept = set(suggested.values_list("assignment__segment", flat=True))
    post_edits = post_edits_of(project, ids)
    staffing, now = queries.Roster().staffing(project), timezone.now()

    def state_of(assignment: Assignment | None) -> State:
        if assignment is None:
            return State.UNOPENED
        if assignment.is_final:
            return State.FINISHED
        if assignment.expires_at and assignment.expires_at > now:
            return State.LEASED
        return State.STUCK if staffing.is_stuck(decode(assignment.history)) else State.WAITING

    return [
        Standing(
            segment,
            sources[pk],
            latest.get(pk),
            current.get(pk),
            state_of(current.get(pk)),
            is_flagged=pk in flagged,
            has_suggestion=pk in kept,
            post_edit=post_edits.get(pk),
        )
        for pk, segment in zip(ids, segments, strict=True)
    ]


def _in_state(project: Project, state: str) -> Q:
    """As in the status report, the stuck and those with an expired lease are among the waiting."""
    is_leased = Q(expires_at__gt=timezone.now())
    if state in ("", State.UNOPENED):
        return Q()
    if state == State.FINISHED:
        return Q(is_final=True)
    if state == State.LEASED:
        return is_leased
    is_waiting = Q(closed_at=None) & ~is_leased
    if state == State.WAITING:
        return is_waiting
    staffing = queries.Roster().staffing(project)
    histories = queries.waiting().filter(project=project).values_list("history", flat=True)
    stuck = [each for each in histories.distinct() if staffing.is_stuck(decode(each))]
    return is_waiting & Q(history__in=stuck)
