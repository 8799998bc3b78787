"""Which revisions and suggestions are work to pay for."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import (
    Case,
    Exists,
    Expression,
    F,
    Min,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Length, Replace

from multitext.organizations.models import Event
from multitext.payroll.models import Piece
from multitext.payroll.sources import Sources
from multitext.text.words import words
from multitext.workflows.models import COUNTS_AS_WORK, Revision, Suggestion

FACTS = ("created_at", "author__is_volunteer", "source")


class Work(NamedTuple):
    revision: int | None
    suggestion: int | None
    member: int
    project: int
    round: int
    accepted_at: datetime
    is_voluntary: bool
    words: int | None


def read_revisions(revisions: QuerySet[Revision], sources: Sources, limit: int) -> list[Work]:
    found = sources.with_text(revisions.order_by("pk"), "project", "segment")
    rows = found.values_list("pk", "author", "project", "round", *FACTS)[:limit]
    return [Work._make((pk, None, *facts, _count(source))) for pk, *facts, source in rows]


def read_suggestions(suggestions: QuerySet[Suggestion], sources: Sources) -> list[Work]:
    project, round = "assignment__project", "assignment__round"
    found = sources.with_text(suggestions, project, "assignment__segment")
    rows = found.values_list("pk", "author", project, round, *FACTS)
    return [Work._make((None, pk, *facts, _count(source))) for pk, *facts, source in rows]


def _count(source: str | None) -> int | None:
    return None if source is None else len(words(source))


def accepted() -> QuerySet[Revision]:
    """Work that is paid by default, less a round for which its author's late text was paid."""
    paid = Piece.objects.filter(suggestion__isnull=False, tally__isnull=False)
    theirs = paid.filter(
        suggestion__assignment=OuterRef("assignment"), suggestion__author=OuterRef("author")
    )
    # The list is made once, and spares nearly every revision the search.
    paid_late = Q(assignment__in=paid.values("suggestion__assignment")) & Exists(theirs)
    found: QuerySet[Revision] = Revision.objects.filter(COUNTS_AS_WORK, author__isnull=False)
    return found.exclude(paid_late)


def unbooked(after: int) -> QuerySet[Revision]:
    return with_piece(accepted().filter(pk__gt=after)).filter(Q(piece=None))


def with_piece(revisions: QuerySet[Revision]) -> QuerySet[Revision]:
    """Gives `piece` and its `tally` to filter by.

    Each is one look-up in an index. Of `Exists`, PostgreSQL without statistics makes a join that
    reads all pieces for each revision.
    """
    own = Piece.objects.filter(revision=OuterRef("pk"))
    return revisions.alias(piece=Subquery(own.values("pk")), tally=Subquery(own.values("tally")))


def late() -> QuerySet[Suggestion]:
    """Each member's first kept text for a round, unless the round is their accepted work."""
    same = {"assignment": OuterRef("assignment"), "author": OuterRef("author")}
    firsts = Suggestion.objects.values(*same).annotate(first=Min("pk")).values("first")
    is_accepted = Exists(Revision.objects.filter(COUNTS_AS_WORK, **same))
    return Suggestion.objects.filter(~is_accepted, pk__in=firsts)


def imported_by(event: Event | int | OuterRef) -> QuerySet[Revision]:
    """A text put in on a segment's page is no upload: late work would be offered twice."""
    found: QuerySet[Revision] = Revision.objects.filter(event=event, origin=Revision.Origin.IMPORT)
    return found.filter(author__isnull=False).exclude(event__action__startswith="segment.")


def undone_by(event: Event | int) -> QuerySet[Revision]:
    """The work whose step this undo was the first to cut from a segment's history."""
    undos = Revision.objects.filter(event=event, origin=Revision.Origin.UNDO)
    cuts = Revision.objects.alias(steps=_steps()).filter(
        segment=OuterRef("segment"),
        project=OuterRef("project"),
        pk__gt=OuterRef("pk"),
        steps__lt=OuterRef("steps"),
    )
    found = accepted().filter(segment__in=undos.values("segment")).alias(steps=_steps())
    first_cut = Subquery(cuts.order_by("pk").values("pk")[:1])
    return found.alias(cut=first_cut).filter(cut__in=undos.values("pk"))


def _steps() -> Expression:
    spaces = Length("history") - Length(Replace(F("history"), Value(" ")))
    return Case(When(history="", then=0), default=spaces + 1)


def is_undo(event: Event | int) -> bool:
    return bool(Revision.objects.filter(event=event, origin=Revision.Origin.UNDO).exists())


def decided_with(event: Event | int) -> QuerySet[Revision]:
    return undone_by(event) if is_undo(event) else imported_by(event)
