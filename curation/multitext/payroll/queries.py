from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from django.db.models import (
    Case,
    Count,
    Exists,
    Model,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact

from multitext.errors import NotFoundError
from multitext.organizations.models import Event, Member
from multitext.payroll import work
from multitext.payroll.models import Bonus, Decision, Piece, Rate, Statement
from multitext.payroll.tariff import precedence
from multitext.workflows.models import Revision, Suggestion

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Share:
    """One member's work in an upload or an undo."""

    member: Member
    segments: int
    is_paid: bool
    is_decided: bool


def numbered(rows: QuerySet[M], pk: int) -> M:
    if row := rows.filter(pk=pk).first():
        return row
    raise NotFoundError(f"There is no {rows.model._meta.verbose_name} with the id {pk}.")


def rates() -> QuerySet[Rate]:
    return Rate.objects.select_related("project", "member__user")


def by_precedence(found: QuerySet[Rate]) -> list[Rate]:
    """Translations, then reviews. Of those that fit a piece of work, the first wins."""
    return sorted(found, key=lambda rate: (rate.kind, precedence(rate)), reverse=True)


def rates_for(member: Member) -> list[Rate]:
    own = Q(member=member)
    return by_precedence(rates().filter(own if member.is_volunteer else own | Q(member=None)))


def usual_currency() -> str | None:
    return Rate.objects.values_list("currency", flat=True).last()


def bonuses() -> QuerySet[Bonus]:
    return Bonus.objects.select_related("member__user")


def statements() -> QuerySet[Statement]:
    return Statement.objects.select_related("member__user")


def statements_of(month: date) -> QuerySet[Statement]:
    return statements().filter(month=month)


def late_work() -> QuerySet[Suggestion]:
    """Each with `is_paid`, which is None until a coordinator decides."""
    piece = Piece.objects.filter(suggestion=OuterRef("pk"))
    decided = piece.values(is_paid=Case(When(tally=None, then=False), default=True))
    found = work.late().select_related("author__user", "assignment__project")
    return found.annotate(is_paid=Subquery(decided))


def undecided_late_work() -> QuerySet[Suggestion]:
    return late_work().filter(Q(is_paid__isnull=True))


def _events() -> QuerySet[Event]:
    # An undo writes only its own origin, so one revision tells, however many there are.
    origin = Revision.objects.filter(event=OuterRef("pk")).values("origin")[:1]
    return Event.objects.annotate(
        is_undo=Exact(Coalesce(Subquery(origin), Value("")), Revision.Origin.UNDO),
        is_decided=Exists(Decision.objects.filter(event=OuterRef("pk"))),
    )


def batches() -> QuerySet[Event]:
    """The uploads that credit members and the undos, each with `is_undo` and `is_decided`."""
    return _events().filter(Q(is_undo=True) | Exists(work.imported_by(OuterRef("pk"))))


def undecided_undos() -> QuerySet[Event]:
    """Those of a member's work. Undoing a fix or an upload seldom takes paid work back."""
    return _events().filter(Q(is_undo=True, is_decided=False), details__has_key="member")


def shares_in(event: Event) -> list[Share]:
    """Undone work is paid, and imported work is not, until a coordinator decides otherwise."""
    by_default = work.is_undo(event)
    counts = dict(work.decided_with(event).values_list("author").annotate(Count("pk")))
    decided = dict(Decision.objects.filter(event=event).values_list("member", "is_paid"))
    return [
        Share(each, counts[each.pk], decided.get(each.pk, by_default), each.pk in decided)
        for each in Member.objects.select_related("user").order_by("user__username")
        if each.pk in counts
    ]
