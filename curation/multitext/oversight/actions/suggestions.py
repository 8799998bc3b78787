"""Decide on the texts that came too late for their round."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from multitext.errors import RefusalError
from multitext.organizations.models import Event
from multitext.organizations.permissions import Actor
from multitext.oversight.actions.segments import change_one, log, with_text
from multitext.workflows.actions.rewrites import Change
from multitext.workflows.models import Suggestion
from multitext.workflows.versions import Versions


@transaction.atomic
def accept_suggestion(by: Actor, suggestion: Suggestion, seen: int | None = None) -> None:
    """Make it the segment's text, under its author's name."""
    event, author_id = _settle(by, suggestion, is_accepted=True), suggestion.author_id
    project = suggestion.assignment.project

    def decide(past: Versions) -> Change:
        change = with_text(past, suggestion.text, author_id)
        return replace(change, history=project.barring(change.history, author_id))

    change_one(project, suggestion.assignment.segment, decide, event, seen)


@transaction.atomic
def dismiss_suggestion(by: Actor, suggestion: Suggestion) -> None:
    """It stays in the segment's history."""
    _settle(by, suggestion, is_accepted=False)


def _settle(by: Actor, suggestion: Suggestion, *, is_accepted: bool) -> Event:
    verb, place = "accept" if is_accepted else "dismiss", suggestion.assignment
    event = log(by, verb, place.project, place.segment, member=str(suggestion.author))
    unsettled = Suggestion.objects.filter(pk=suggestion.pk, settled_at=None)
    if not unsettled.update(settled_at=timezone.now(), is_accepted=is_accepted):
        raise RefusalError(_("This suggestion has been accepted or dismissed already."))
    suggestion.refresh_from_db(fields=["settled_at", "is_accepted"])
    return event
