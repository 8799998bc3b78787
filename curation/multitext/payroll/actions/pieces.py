"""The lock, and the writes to the ledger that are made under it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F

from multitext.organizations.bulk import insert_rows
from multitext.payroll.models import Basis, Ledger, Piece, Tally
from multitext.payroll.sources import Sources
from multitext.payroll.tallies import Tallies
from multitext.payroll.tariff import Tariff
from multitext.payroll.work import Work

COLUMNS = ("revision_id", "suggestion_id", "tally_id", "words", "is_voluntary")
LONGEST_MONTH = timedelta(days=63)  # after the one before was closed on its first day


@contextmanager
def locked() -> Iterator[None]:
    """A transaction beside which nothing else changes the organization's pay."""
    with transaction.atomic():
        Ledger.objects.get_or_create()
        Ledger.objects.update(version=F("version") + 1)
        yield


def enter(work: Sequence[Work], sources: Sources, *, is_paid: bool = True) -> None:
    """Store a piece for each, in place of any that it has."""
    if not work:
        return
    work = _take_out(work)
    tallies = _add_up(work) if is_paid else [None] * len(work)
    rows = [
        (each.revision, each.suggestion, tally, each.words, each.is_voluntary)
        for each, tally in zip(work, tallies, strict=True)
    ]
    insert_rows(Piece, COLUMNS, rows)
    _fix_bases({each.project for each in work}, sources)


def _take_out(work: Sequence[Work]) -> list[Work]:
    """Delete its pieces. Return the work as it was first booked, whatever has changed since."""
    found = {(each.revision, each.suggestion): each for each in work}
    by_tally = defaultdict(list)
    for pieces in (
        Piece.objects.filter(revision__in=[each.revision for each in work]),
        Piece.objects.filter(suggestion__in=[each.suggestion for each in work]),
    ):
        rows = pieces.values_list(*COLUMNS, "tally__needs_recount")
        for revision, suggestion, tally, words, is_voluntary, needs_recount in rows:
            by_tally[tally].append(words or 0)
            now = found[revision, suggestion]
            count = now.words if needs_recount or words is None else words
            found[revision, suggestion] = now._replace(words=count, is_voluntary=is_voluntary)
        if rows:
            pieces.delete()
    for pk, counts in by_tally.items():
        left = Tally.objects.filter(pk=pk)
        left.update(segments=F("segments") - len(counts), words=F("words") - sum(counts))
        left.filter(segments=0).delete()
    return list(found.values())


def _add_up(work: Sequence[Work]) -> Sequence[int | None]:
    """Return each one's tally."""
    since = min(each.accepted_at for each in work) - LONGEST_MONTH
    near = Tally.objects.filter(member__in={each.member for each in work}, last_at__gte=since)
    tallies = Tallies(Tariff(), near)
    found = [tallies.add(each) for each in work]
    for tally in tallies.changed.values():
        tally.save()
    return [tally.pk for tally in found]


def _fix_bases(projects: set[int], sources: Sources) -> None:
    """Once a project has work, a language that its dataset gains must not change the count."""
    bases = [sources.bases[pk] for pk in projects]
    Basis.objects.bulk_create([basis for basis in bases if basis.pk is None])
    Basis.objects.bulk_update(bases, ["language", "column"])
