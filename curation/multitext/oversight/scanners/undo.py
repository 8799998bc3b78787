"""Take back one member's work, or all that one entry of the audit log brought."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import groupby, pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Min, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.datasets.models import CONTRIBUTED, Segment
from multitext.errors import RefusalError
from multitext.organizations.queries import member_named
from multitext.oversight.models import Proposal, Scan
from multitext.oversight.scanners.base import Scanner
from multitext.workflows.history import decode, encode
from multitext.workflows.models import Revision
from multitext.workflows.versions import revisions_of

Origin = Revision.Origin

BY_MEMBER = (Origin.WORK, Origin.IMPORT, Origin.EDIT)
UNDOABLE = (*BY_MEMBER, Origin.REOPEN, Origin.CLOSE, Origin.UNDO)
WHOLESALE = (f"segment.{Scan.Kind.REPLACE}", f"segment.{Scan.Kind.FIX}")
"""The actions that change a text without anyone having read it."""


class State(NamedTuple):
    text: str = ""
    history: str = ""
    is_final: bool = False

    @classmethod
    def after(cls, revision: Revision) -> "State":
        return cls(revision.text, revision.history, revision.is_final)


class Move(NamedTuple):
    before: State
    revision: Revision


def standing_moves(revisions: Sequence[Revision]) -> list[Move]:
    """How a segment came to be as it is, without what has been undone on the way."""
    state, moves = State(), list[Move]()
    ways_to = {state: moves}
    for revision in revisions:
        before, state = state, State.after(revision)
        if revision.origin == Origin.UNDO:
            moves = ways_to.get(state, moves)
        if revision.origin != Origin.REASSIGN:
            moves = ways_to[state] = [*moves, Move(before, revision)]
    return moves


@dataclass
class Undoer(Scanner):
    member: str | None = None
    """A username."""
    event: int | None = None
    since: date | str | None = None
    """A day in the organization's time zone, which is stored as text."""
    even_if_changed: bool = False
    """Also where others have changed the text since, whose changes then go too."""

    origin = Origin.UNDO

    def __post_init__(self) -> None:
        if (self.member is None) == (self.event is None):
            raise RefusalError(_("Choose either a member, or an upload or a change."))
        if self.member is None:
            self._unwanted = Q(event=self.event, origin__in=UNDOABLE)
        else:
            self._unwanted = Q(author=member_named(self.member), origin__in=BY_MEMBER)
        if self.since:
            zone = ZoneInfo(self.project.organization.time_zone)
            start = datetime.combine(date.fromisoformat(str(self.since)), time(), zone)
            self._unwanted &= Q(created_at__gte=start)

    def segments(self) -> QuerySet[Segment]:
        unwanted = self.project.revisions.filter(self._unwanted)
        # Also outside the project's range, which may have been narrowed since.
        return self.project.dataset.segments.filter(pk__in=unwanted.values("segment"))

    def examine(self, segment_ids: list[int]) -> Iterator[Proposal]:
        revisions = revisions_of(self.project, segment_ids).select_related("event")
        marked = revisions.annotate(is_unwanted=self._unwanted)
        unwanted = {each.pk for each in marked if each.is_unwanted}
        found = {pk: list(own) for pk, own in groupby(marked, lambda each: each.segment_id)}
        pairs = _contributions(segment_ids)
        for pk in segment_ids:
            if proposal := self._undo(found[pk], unwanted, pairs):
                yield proposal

    def logged_as(self) -> tuple[str, dict[str, object]]:
        if self.member is None:
            message = gettext_noop("Undid entry %(entry)s of this log in %(project)s")
            return message, {"entry": self.event}
        message = gettext_noop("Undid the work of %(member)s in %(project)s")
        return message, {"member": self.member, "since": self.since}

    def _undo(
        self, revisions: Sequence[Revision], unwanted: set[int], pairs: set[int]
    ) -> Proposal | None:
        moves, latest = standing_moves(revisions), revisions[-1]
        first = next((n for n, move in enumerate(moves) if move.revision.pk in unwanted), None)
        if first is None:
            return None
        state, now = moves[first].before, State.after(latest)
        since = [move.revision for move in moves[first:]]
        theirs = [each for each in since if each.pk in unwanted]
        others = [each for each in since if each.pk not in unwanted]
        texts = [state.text, *(each.text for each in since)]
        wrote = [
            each for each, (old, new) in zip(since, pairwise(texts), strict=True) if old != new
        ]
        rewrites = [each for each in wrote if each.pk not in unwanted]

        if any(each.origin in Revision.ROUNDS for each in theirs):
            # Later approvals were of this work, so their rounds are done again.
            is_built_on = not all(map(_is_wholesale, rewrites))
            if wrote == rewrites:  # it only approved, so there is no text to take back
                state = self._keeping(state, now.text, rewrites)
            if since[0].pk in pairs:  # its source is theirs too, so nobody should translate it
                state = State(is_final=True)
        elif all(each.origin == Origin.EDIT for each in theirs):
            # An edit left the rounds as they were, and so does taking it back.
            is_built_on = bool(rewrites)
            state = now._replace(text=state.text) if others else state
        else:
            is_built_on = bool(others)

        if state == now:
            return None
        proposal = Proposal(revision=latest, **state._asdict())
        if is_built_on and not self.even_if_changed:
            proposal.status = Proposal.Status.BUILT_ON
        return proposal

    def _keeping(self, state: State, text: str, rewrites: Sequence[Revision]) -> State:
        """An earlier state with a later text, which its writer must not be given to review."""
        history = decode(state.history)
        writers = [each.author_id for each in rewrites if each.origin in Revision.ROUNDS]
        if writers and writers[-1]:
            history = self.project.barring(history, writers[-1])
        return state._replace(text=text, history=encode(history))


def _contributions(segment_ids: list[int]) -> set[int]:
    """The revisions with which members brought pairs of their own."""
    found = Revision.objects.filter(segment__in=segment_ids, segment__key__startswith=CONTRIBUTED)
    return set(found.values("segment").annotate(first=Min("pk")).values_list("first", flat=True))


def _is_wholesale(revision: Revision) -> bool:
    return revision.event is not None and revision.event.action in WHOLESALE
