"""Users are here, not in their own app, because closing an account reaches into organizations."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from multitext.accounts.actions import appoint_operator, create_user
from multitext.accounts.models import User
from multitext.errors import RefusalError
from multitext.organizations.actions.members import set_account_active
from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.forms import text_input
from multitext.organizations.admin.passwords import PasswordLink, SetPassword
from multitext.organizations.admin.tools import AddPage, Tool


class AccountForm(forms.Form):
    username = forms.CharField(widget=text_input())
    name = forms.CharField(required=False, widget=text_input())
    email = forms.EmailField(required=False)


class AddUser(AddPage[User]):
    title = "Add user"
    explanation = "For someone in no organization. Adding a member creates their user too."
    form_class = AccountForm

    def add(self, **values: Any) -> User:
        return create_user(**values)


class AppointOperator(Tool[User]):
    slug = "operator"
    title = "Make operator"
    explanation = "An operator can see and change everything in every organization."

    @classmethod
    def applies_to(cls, row: User) -> bool:
        return not row.is_superuser

    def run(self, values: dict[str, Any]) -> HttpResponse:
        appoint_operator(self.row.username)
        return self.done("Made a site operator.")


class OperatorFilter(admin.BooleanFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = "operator"


@admin.register(User)
class UserAdmin(BaseAdmin[User]):
    add_page = AddUser
    tools = [PasswordLink, SetPassword, AppointOperator]
    actions = ["deactivate", "reactivate"]
    list_display = ["username", "name", "email", "active", "operator", "has_password", "last_login"]
    list_filter = ["is_active", ("is_superuser", OperatorFilter), "last_login"]
    search_fields = ["username", "name", "email"]
    ordering = ["username"]
    fields = readonly_fields = [*list_display, "date_joined"]

    @admin.display(boolean=True)
    def active(self, user: User) -> bool:
        return user.is_active

    @admin.display(boolean=True)
    def operator(self, user: User) -> bool:
        return user.is_superuser

    @admin.display(boolean=True)
    def has_password(self, user: User) -> bool:
        return user.has_usable_password()

    @admin.action(description="Deactivate in all organizations")
    def deactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.apply(request, users, _deactivate, "Deactivated")

    @admin.action(description="Reactivate")
    def reactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.apply(request, users, partial(set_account_active, is_active=True), "Reactivated")


def _deactivate(user: User) -> None:
    # Locked, so that two operators cannot shut each other out at the same moment.
    operators = User.objects.filter(is_superuser=True, is_active=True).select_for_update(
        no_key=True
    )
    able = [operator for operator in operators if operator.has_usable_password()]
    if able == [user]:
        raise RefusalError("No other operator can sign in. Appoint one, with a password, first.")
    set_account_active(user, is_active=False)
