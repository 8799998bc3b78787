"""Rates and bonuses are added on the Pay pages, which know the organization's calendar."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from multitext.organizations.admin.base import BaseAdmin, RowsInline
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.organizations.admin.tools import DeletePage, M
from multitext.organizations.permissions import OPERATOR
from multitext.payroll import models
from multitext.payroll.actions.bonuses import delete_bonus
from multitext.payroll.actions.closing import mark_paid
from multitext.payroll.actions.rates import delete_rate


class PayAdmin(BaseAdmin[M]):
    joins = ["organization"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["=organization__slug"]
    search_help_text = "An organization's slug"


class MembersPayAdmin(PayAdmin[M]):
    joins = ["organization", "member__user"]
    search_fields = ["=member__user__username"]
    search_help_text = "A member's username"


class DeleteRate(DeletePage[models.Rate]):
    explanation = "Its work is priced as if it had never been set. Closed months get adjustments."

    def remove(self, row: models.Rate) -> None:
        delete_rate(OPERATOR, row)


@admin.register(models.Rate)
class RateAdmin(MembersPayAdmin[models.Rate]):
    delete_page = DeleteRate
    joins = [*MembersPayAdmin.joins, "project"]
    list_display = ["__str__", "organization", "kind", "round", "project", "member", "starts_at"]


class DeleteBonus(DeletePage[models.Bonus]):
    explanation = "Its month must be open."

    def remove(self, row: models.Bonus) -> None:
        delete_bonus(OPERATOR, row)


@admin.register(models.Bonus)
class BonusAdmin(MembersPayAdmin[models.Bonus]):
    delete_page = DeleteBonus
    list_display = ["reason", "organization", link_to("member"), "month", "amount", "currency"]


class LinesInline(RowsInline[models.Line]):
    model = models.Line
    joins = ["project"]
    fields = ["month", "project", "round", "segments", "words", "per", "price", "currency"]


@admin.register(models.Statement)
class StatementAdmin(MembersPayAdmin[models.Statement]):
    actions = ["mark_as_paid"]
    inlines = [LinesInline]
    list_display = ["__str__", "organization", link_to("member"), "totals", "paid_at"]
    list_filter = [BY_ORGANIZATION, ("paid_at", admin.EmptyFieldListFilter)]

    @admin.action(description="Mark as paid")
    def mark_as_paid(self, request: HttpRequest, rows: QuerySet[models.Statement]) -> None:
        self.apply(request, rows, lambda row: mark_paid(OPERATOR, [row]), "Marked as paid")


@admin.register(models.Line)
class LineAdmin(PayAdmin[models.Line]):
    joins = ["organization", "project", "statement"]
    list_display = ["__str__", "organization", link_to("statement"), "project", "price", "currency"]


@admin.register(models.Closing)
class ClosingAdmin(PayAdmin[models.Closing]):
    list_display = ["__str__", "organization", "ends_at", "closed_at"]


@admin.register(models.Basis)
class BasisAdmin(PayAdmin[models.Basis]):
    joins = ["organization", "project"]
    list_display = ["language", "organization", link_to("project")]


@admin.register(models.Decision)
class DecisionAdmin(MembersPayAdmin[models.Decision]):
    joins = [*MembersPayAdmin.joins, "event"]
    list_display = ["__str__", "organization", link_to("member"), link_to("event"), "is_booked"]


@admin.register(models.Tally)
class TallyAdmin(MembersPayAdmin[models.Tally]):
    joins = [*MembersPayAdmin.joins, "project"]
    list_display = ["__str__", "organization", link_to("member"), "project", "words", "last_at"]


@admin.register(models.Piece)
class PieceAdmin(PayAdmin[models.Piece]):
    joins = ["organization", "tally"]
    list_display = ["__str__", "organization", "tally", "words"]


@admin.register(models.Ledger)
class LedgerAdmin(PayAdmin[models.Ledger]):
    list_display = ["__str__", "organization", "booked_up_to"]
