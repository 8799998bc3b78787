"""The lock, and the writes to the ledger that are made under it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet

from multitext.organizations.bulk import insert_rows
from multitext.payroll.models import Basis, Ledger, Piece, Tally
from multitext.payroll.sources import Sources
from multitext.payroll.tallies import Tallies
from multitext.payroll.tariff import Tariff
from multitext.payroll.work import Work

COLUMNS = ("revision_id", "suggestion_id", "tally_id", "words")
LONGEST_MONTH = timedelta(days=63)  # after the one before was closed on its first day


@contextmanager
def locked() -> Iterator[None]:
    """A transaction beside which nothing else changes the organization's pay."""
    with transaction.atomic():
        Ledger.objects.get_or_create()
        Ledger.objects.update(version=F("version") + 1)
        yield


def enter(work: Sequence[Work], sources: Sources, *, is_paid: bool = True) -> None:
    """Store a piece for each. Work that has one already keeps the words that it was booked with."""
    if not work:
        return
    revisions, suggestions = [w.revision for w in work], [w.suggestion for w in work]
    counted = take_out(Piece.objects.filter(revision__in=revisions))
    counted |= take_out(Piece.objects.filter(suggestion__in=suggestions))
    work = [w._replace(words=counted.get((w.revision, w.suggestion), w.words)) for w in work]
    tallies = _add_up(work) if is_paid else [None] * len(work)
    rows = [(w.revision, w.suggestion, pk, w.words) for w, pk in zip(work, tallies, strict=True)]
    insert_rows(Piece, COLUMNS, rows)
    _fix_bases({each.project for each in work}, sources)


def take_out(pieces: QuerySet[Piece]) -> dict[tuple[int | None, int | None], int]:
    """Delete pieces, and return the words of those that had a count, by revision and suggestion."""
    counted, by_tally = {}, defaultdict(list)
    for revision, suggestion, tally, words in pieces.values_list(*COLUMNS):
        by_tally[tally].append(words or 0)
        if words is not None:
            counted[revision, suggestion] = words
    if by_tally:
        pieces.delete()
    for pk, counts in by_tally.items():
        tally = Tally.objects.filter(pk=pk)
        tally.update(segments=F("segments") - len(counts), words=F("words") - sum(counts))
        tally.filter(segments=0).delete()
    return counted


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
