"""What `multitext doctor` checks here."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Count, F, Q, Sum

from multitext.payroll import work
from multitext.payroll.models import Bonus, Ledger, Piece, Statement, Tally
from multitext.payroll.payslips import Payslip


def work_is_booked_once() -> Iterator[str]:
    """All accepted work is owed once, to its author."""
    for ledger in Ledger.objects.all():
        passed = Q(organization=ledger.organization_id, pk__lte=ledger.booked_up_to)
        for pk in work.unbooked(0).filter(passed).values_list("pk", flat=True):
            yield f"Revision {pk} was passed over. Closing a month books it."
    paid = Piece.objects.filter(tally__isnull=False)
    theirs = Q(tally__member=F("revision__author")) | Q(tally__member=F("suggestion__author"))
    for pk in paid.exclude(theirs).values_list("pk", flat=True):
        yield f"Piece {pk} is owed to a member who did not do it."
    for pk in paid.filter(revision__is_amendment=True).values_list("pk", flat=True):
        yield f"Piece {pk} pays for an amendment."


def sums_equal_their_pieces() -> Iterator[str]:
    """Each member's counts of segments and words equal their pieces of work."""
    counted = Tally.objects.annotate(count=Count("pieces"), total=Sum("pieces__words", default=0))
    for tally in counted:
        if (tally.segments, tally.words or 0) != (tally.count, tally.total):
            yield (
                f"Tally {tally.pk} says {tally.segments:,} segments and {tally.words or 0:,} "
                f"words, and its pieces {tally.count:,} and {tally.total:,}."
            )


def statements_add_up() -> Iterator[str]:
    """Each closed statement's total is the sum of its lines and bonuses."""
    bonuses = defaultdict(list)
    for bonus in Bonus.objects.all():
        bonuses[bonus.month, bonus.member_id].append(bonus)
    for each in Statement.objects.select_related("member").prefetch_related("lines"):
        entries = list(each.lines.all()), bonuses[each.month, each.member_id]
        frozen = Payslip(each.month, each.member, each, *entries)
        if frozen.totals != replace(frozen, statement=None).totals:
            yield f"The statement of member {each.member_id} for {each} does not."
