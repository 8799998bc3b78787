"""Bring the ledger up to date, in small transactions. Beat does it, so a sync need not."""

import time
from collections.abc import Iterator
from itertools import chain, islice

from django.db.models import Q

from multitext.payroll import work
from multitext.payroll.actions.pieces import enter, locked
from multitext.payroll.models import Decision, Ledger, Piece, Tally
from multitext.payroll.sources import Sources
from multitext.payroll.tariff import Tariff
from multitext.workflows.commits import last_settled_revision
from multitext.workflows.models import Revision, Suggestion

PAGE = 2_000
PAGES_PER_REQUEST = 25
PAUSE = 0.02  # seconds between pages, in which a sync can get SQLite's one write lock


def book(max_pages: int | None = None) -> None:
    """What is left, the next call takes up."""
    pages = chain(_book_new_work(), _book_decisions(), _book_stale_tallies())
    for done, _ in enumerate(islice(pages, max_pages)):
        if done:
            time.sleep(PAUSE)


def doubt_everything() -> None:
    """Have the next booking look at all revisions again, however late they were committed."""
    missed = _first_unbooked(after=0)
    with locked():
        if missed:
            Ledger.objects.filter(booked_up_to__gte=missed).update(booked_up_to=missed - 1)
        Decision.objects.update(is_booked=False)


def _first_unbooked(after: int) -> int | None:
    return work.unbooked(after).order_by("pk").values_list("pk", flat=True).first()


def _book_new_work() -> Iterator[None]:
    """Ids are not committed in order, so the mark stays behind any transaction still running."""
    ledger = Ledger.objects.first() or Ledger()
    after = ledger.booked_up_to
    settled = last_settled_revision()
    while first := _first_unbooked(after):
        with locked():
            sources = Sources()
            page = work.read_revisions(work.unbooked(first - 1), sources, PAGE)
            enter(page, sources)
        after = max([first, *(each.revision or 0 for each in page)])
        yield
    if settled > ledger.booked_up_to:
        Ledger.objects.filter(booked_up_to=ledger.booked_up_to).update(booked_up_to=settled)


def _book_decisions() -> Iterator[None]:
    while decision := Decision.objects.filter(is_booked=False).first():
        theirs = work.decided_with(decision.event_id).filter(author=decision.member_id)
        counts = Q(tally__isnull=False) | Q(piece=None, origin=Revision.Origin.WORK)
        pending = work.with_piece(theirs).filter(Q(tally=None) if decision.is_paid else counts)
        yield from _follow(decision, sorted(pending.values_list("pk", flat=True)))


def _follow(decision: Decision, revisions: list[int]) -> Iterator[None]:
    unchanged = Decision.objects.filter(pk=decision.pk)
    for start in range(0, len(revisions), PAGE):
        with locked():
            if not unchanged.exists():
                return
            sources, page = Sources(), revisions[start : start + PAGE]
            found = work.read_revisions(Revision.objects.filter(pk__in=page), sources, PAGE)
            enter(found, sources, is_paid=decision.is_paid)
        yield
    with locked():
        unchanged.update(is_booked=True)


def _book_stale_tallies() -> Iterator[None]:
    for stale in list(filter(Tariff().is_stale, Tally.objects.all())):
        while _book_again(stale.pk):
            yield


@locked()
def _book_again(tally_id: int) -> bool:
    """Return whether the tally had a page left."""
    tally = Tally.objects.filter(pk=tally_id).first()
    if tally is None or not Tariff().is_stale(tally):
        return False
    sources, ids = Sources(), list(tally.pieces.values_list("pk", flat=True)[:PAGE])
    page = Piece.objects.filter(pk__in=ids)
    revisions = Revision.objects.filter(pk__in=page.values("revision"))
    suggestions = Suggestion.objects.filter(pk__in=page.values("suggestion"))
    found = work.read_revisions(revisions, sources, PAGE)
    found += work.read_suggestions(suggestions, sources)
    enter(found, sources)
    return True
