"""Turn entries into revisions, and keep what the file said of each."""

from collections.abc import Mapping
from itertools import groupby

from django.db import transaction

from multitext.handover.histories import cells_of
from multitext.handover.imports.authors import Authors
from multitext.handover.imports.entries import Entry
from multitext.handover.imports.preview import Fate, fate_of
from multitext.handover.models import Credit
from multitext.organizations.models import Event
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.history import NOBODY, History, Step
from multitext.workflows.models import Project, Revision
from multitext.workflows.rules import Workflow
from multitext.workflows.versions import Versions, revisions_of

Origin = Revision.Origin


@transaction.atomic
def write_page(
    project: Project, entries: Mapping[int, Entry], authors: Authors, event: Event, fates: set[Fate]
) -> int:
    """Store the entries, by segment id, that still have one of these fates under the lock."""
    rules = project.rules

    def decide(pk: int, past: Versions) -> list[Change]:
        return _changes(entries[pk], rules, authors) if fate_of(entries[pk], past) in fates else []

    count = rewrite(project, entries, decide, event)
    credited = [pk for pk, entry in entries.items() if entry.has_credits]
    own = (each for each in revisions_of(project, credited) if each.event_id == event.pk)
    Credit.objects.bulk_create(
        credit
        for pk, revisions in groupby(own, lambda revision: revision.segment_id)
        for credit in _credits(entries[pk], list(revisions))
    )
    return count


def _changes(entry: Entry, rules: Workflow, authors: Authors) -> list[Change]:
    """One for each turn, in order. A review that the workflow has no round for is an edit."""
    changes: list[Change] = []
    history: History = ()
    latest = ""
    for text, name in entry.turns:
        author_id = authors.id_of(name)
        if rules.is_done(history):
            changes.append(Change(Origin.EDIT, text, history, author_id, closes=True))
        else:
            history = (*history, Step(author_id or NOBODY, wrote=text != latest))
            changes.append(Change(Origin.IMPORT, text, history, author_id))
        latest = text
    if entry.text != latest:
        # Fria||el takes the latest text for the final one, so it does not say that review is over.
        is_over = not history or rules.is_done(history)
        changes.append(Change(Origin.EDIT, entry.text, history, closes=is_over))
    return changes


def _credits(entry: Entry, revisions: list[Revision]) -> list[Credit]:
    names = [*(turn.author for turn in entry.turns), ""]
    credits = [Credit(revision=r, name=name) for r, name in zip(revisions, names, strict=False)]
    if entry.cells is not None and entry.cells != cells_of(revisions, credits):
        credits[-1].cells = entry.cells
    return [credit for credit in credits if credit.name or credit.cells]
