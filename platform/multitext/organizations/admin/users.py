"""Users are here, not in their own app, because closing an account reaches into organizations."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from multitext.accounts.actions import (
    appoint_operator,
    create_user,
    dismiss_operator,
)
from multitext.accounts.models import User
from multitext.accounts.queries import has_second_factor
from multitext.organizations.actions.accounts import (
    describe_account,
    remove_second_factor,
    set_account_active,
)
from multitext.organizations.admin.base import EditableAdmin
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


class DismissOperator(Tool[User]):
    slug = "dismiss"
    title = "Dismiss as operator"
    explanation = "The account and its memberships stay."

    @classmethod
    def applies_to(cls, row: User) -> bool:
        return row.is_superuser

    def run(self, values: dict[str, Any]) -> HttpResponse:
        dismiss_operator(self.row)
        return self.done("No longer a site operator.")


class ResetSecondFactor(Tool[User]):
    slug = "second-factor"
    title = "Reset two-factor sign-in"
    explanation = "Removes the user's authenticator app and recovery codes. Check who is asking."

    @classmethod
    def applies_to(cls, row: User) -> bool:
        return has_second_factor(row)

    def run(self, values: dict[str, Any]) -> HttpResponse:
        remove_second_factor(self.row)
        return self.done("Reset two-factor sign-in.")


class OperatorFilter(admin.BooleanFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = "operator"


@admin.register(User)
class UserAdmin(EditableAdmin[User]):
    add_page = AddUser
    tools = [PasswordLink, SetPassword, ResetSecondFactor, AppointOperator, DismissOperator]
    actions = ["deactivate", "reactivate"]
    list_display = ["username", "name", "email", "active", "operator", "has_password", "last_login"]
    list_filter = ["is_active", ("is_superuser", OperatorFilter), "last_login"]
    search_fields = ["username", "name", "email"]
    ordering = ["username"]
    fields = [*list_display, "date_joined"]
    readonly_fields = [name for name in fields if name not in ("name", "email")]

    def change(self, row: User, **changes: Any) -> None:
        describe_account(row, **changes)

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
        self.apply(request, users, partial(set_account_active, is_active=False), "Deactivated")

    @admin.action(description="Reactivate")
    def reactivate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.apply(request, users, partial(set_account_active, is_active=True), "Reactivated")
