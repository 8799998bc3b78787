from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.workflows.actions.releases import withdraw
from multitext.workflows.admin.columns import state, text_in_full
from multitext.workflows.admin.filters import BY_PROJECT, RoundFilter, StateFilter
from multitext.workflows.admin.segments import RevisionInline
from multitext.workflows.models import LEASED, Assignment


def withdraw_leases(request: HttpRequest, assignments: QuerySet[Assignment]) -> None:
    leases, count = assignments.filter(LEASED).order_by(), 0
    with transaction.atomic():
        for organization_id in sorted(set(leases.values_list("organization", flat=True))):
            with scope(organization_id):
                count += withdraw(OPERATOR, leases)
    messages.success(request, f"Leases withdrawn: {count:,}.")


@admin.register(Assignment)
class AssignmentAdmin(BaseAdmin[Assignment]):
    actions = ["withdraw"]
    joins = ["project", "segment", "holder__user"]
    list_display = [
        "id",
        link_to("project"),
        link_to("segment"),
        "round",
        state,
        link_to("holder"),
        "expires_at",
        "closed_at",
    ]
    list_filter = [BY_ORGANIZATION, BY_PROJECT, StateFilter, RoundFilter]
    search_fields = ["segment__key__exact", "=holder__user__username"]
    search_help_text = "A segment's key or a holder's username"
    inlines = [RevisionInline]
    readonly_fields = fields = [
        "organization",
        "project",
        "segment",
        "round",
        state,
        "holder",
        text_in_full,
        "history",
        "grace_ends_at",
        "expires_at",
        "closed_at",
    ]

    @admin.action(description="Withdraw leases")
    def withdraw(self, request: HttpRequest, assignments: QuerySet[Assignment]) -> None:
        withdraw_leases(request, assignments)
