"""A coordinator's changes to one segment.

`seen` is the id of the latest revision that they were shown, or 0 if there was none. If it is given
and is no longer the latest, the change is refused.
"""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.datasets.models import Segment
from multitext.errors import RefusalError
from multitext.organizations.audit import record
from multitext.organizations.models import Event, Member, Role
from multitext.organizations.permissions import OPERATOR, Actor, require_role
from multitext.oversight.queries.choices import reopenings, takers
from multitext.text.typed import MAX_LENGTH, clean_typed, is_blank
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.history import NOBODY, Step
from multitext.workflows.models import CURRENT, Project, Revision
from multitext.workflows.queries import waiting
from multitext.workflows.versions import Versions, revisions_of

Origin = Revision.Origin

MESSAGES = {
    "edit": gettext_noop("Edited segment %(segment)s of %(project)s"),
    "reopen": gettext_noop("Reopened segment %(segment)s of %(project)s"),
    "reassign": gettext_noop("Gave segment %(segment)s of %(project)s to %(member)s"),
    "close": gettext_noop("Closed segment %(segment)s of %(project)s"),
    "accept": gettext_noop("Accepted %(member)s’s text for segment %(segment)s of %(project)s"),
    "dismiss": gettext_noop("Dismissed %(member)s’s text for segment %(segment)s of %(project)s"),
}


@transaction.atomic
def edit_segment(
    by: Actor, project: Project, segment: Segment, text: str, seen: int | None = None
) -> None:
    """The rounds stay as they are: a finished segment stays finished, with this text."""
    event, text = log(by, "edit", project, segment), clean_typed(text)
    if is_blank(text) or len(text) > MAX_LENGTH:
        raise RefusalError(_("Give a text of at most %d characters.") % MAX_LENGTH)

    def decide(past: Versions) -> Change:
        if text == past.latest:
            raise RefusalError(_("The segment has this text already."))
        return with_text(past, text, id_of(by))

    change_one(project, segment, decide, event, seen)


@transaction.atomic
def reopen_segment(
    by: Actor, project: Project, segment: Segment, round: int | None = None, seen: int | None = None
) -> None:
    """Go back to a round, by default the latest. The text stays, and its authors may return."""
    event = log(by, "reopen", project, segment)

    def decide(past: Versions) -> Change:
        choices = reopenings(project, past.history)
        if not (past.history or past.is_final):
            raise RefusalError(_("Nobody has worked on this segment yet."))
        if round is not None and round not in choices:
            raise RefusalError(_("The segment has not reached this round."))
        history = choices[next(iter(choices)) if round is None else round]
        return Change(Origin.REOPEN, past.latest, history, id_of(by))

    change_one(project, segment, decide, event, seen)


@transaction.atomic
def reassign_segment(
    by: Actor, project: Project, segment: Segment, member: Member, seen: int | None = None
) -> None:
    """Lease the open round to a member who may take it, however much they hold already."""
    event = log(by, "reassign", project, segment, member=str(member))

    def decide(past: Versions) -> Change:
        if past.is_final:
            raise RefusalError(_("This segment is finished. Reopen it first."))
        if not (project.is_active and project.covers(segment.position)):
            raise RefusalError(_("The project is paused, or this segment is outside its range."))
        if member not in takers(project, segment, past.history):
            message = _(
                "%s may not take this round: they lack the level, are away, have worked on "
                "the segment or are needed for a later round, or it is reserved for another."
            )
            raise RefusalError(message % member)
        return Change(Origin.REASSIGN, past.latest, past.history, id_of(by))

    change_one(project, segment, decide, event, seen)
    opened = waiting().filter(project=project, segment=segment)
    opened.update(holder=member, expires_at=timezone.now() + project.lease)


@transaction.atomic
def close_segment(by: Actor, project: Project, segment: Segment, seen: int | None = None) -> None:
    """Finish a segment with the text that it has, which may be none."""
    event = log(by, "close", project, segment)

    def decide(past: Versions) -> Change:
        if past.is_final:
            raise RefusalError(_("This segment is finished already."))
        return Change(Origin.CLOSE, past.latest, past.history, id_of(by), closes=True)

    change_one(project, segment, decide, event, seen)


def with_text(past: Versions, text: str, author_id: int | None) -> Change:
    """A segment's first text is its translation, done outside the rounds. Any other is an edit."""
    if past.history or past.is_final:
        return Change(Origin.EDIT, text, past.history, author_id, closes=past.is_final)
    return Change(Origin.IMPORT, text, (Step(author_id or NOBODY, wrote=True),), author_id)


def require_power_to_change(by: Actor, project: Project) -> None:
    require_role(by, Role.COORDINATOR)
    if project.is_archived:
        raise RefusalError(_("This project is archived, so its segments cannot change."))


def log(by: Actor, verb: str, project: Project, segment: Segment, **details: str) -> Event:
    """Check the permission and make the log's entry, which a later refusal rolls back."""
    require_power_to_change(by, project)
    place = {"project": project.slug, "segment": segment.key, "position": segment.position}
    return record(by, f"segment.{verb}", MESSAGES[verb], **place, **details)


def change_one(
    project: Project,
    segment: Segment,
    decide: Callable[[Versions], Change],
    event: Event,
    seen: int | None,
) -> None:
    def decide_if_as_seen(pk: int, past: Versions) -> list[Change]:
        if not project.assignments.filter(CURRENT, segment=pk).exists():
            raise RefusalError(_("This segment is not open in the project."))
        latest = revisions_of(project, [pk]).values_list("pk", flat=True).last() or 0
        if seen not in (None, latest):
            raise RefusalError(_("The segment has changed meanwhile. Read it, then try again."))
        return [decide(past)]

    rewrite(project, [segment.pk], decide_if_as_seen, event)


def id_of(actor: Actor) -> int | None:
    return None if actor is OPERATOR else actor.pk
