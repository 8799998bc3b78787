from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.organizations.admin.tools import DeletePage
from multitext.organizations.permissions import OPERATOR
from multitext.outside import actions
from multitext.outside.models import Account, Grant, StoredAnswer


class Withdraw(DeletePage[Grant]):
    explanation = "The organization’s jobs that use this endpoint stop before their next request."

    def remove(self, row: Grant) -> None:
        actions.withdraw(OPERATOR, row)


@admin.register(Grant)
class GrantAdmin(BaseAdmin[Grant]):
    """Grants are made, and their budgets changed, on their endpoint's page."""

    delete_page = Withdraw
    joins = ["organization", "endpoint"]
    list_display = ["id", link_to("endpoint"), "organization", "is_on", "requests", "budget"]
    list_filter = [BY_ORGANIZATION, "is_on"]
    search_fields = ["endpoint__name"]
    search_help_text = "Its endpoint’s name"
    fields = ["endpoint", "organization", "is_on", "requests", "budget"]


@admin.register(Account)
class AccountAdmin(BaseAdmin[Account]):
    joins = ["organization"]
    list_display = ["name", "organization", "requests"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["name"]
    fields = list_display


@admin.register(StoredAnswer)
class StoredAnswerAdmin(BaseAdmin[StoredAnswer]):
    joins = ["organization"]
    list_display = ["checksum", "organization", "outcome"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["=checksum"]
    search_help_text = "Its checksum"
    fields = [*list_display, "text"]
