"""Let a user in. These tools serve a user's page and a member's alike."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation, update_session_auth_hash
from django.http import HttpResponse
from django.utils.functional import lazy

from multitext.accounts.models import User
from multitext.organizations.actions.accounts import issue_password_link, set_account_password
from multitext.organizations.admin.tools import Tool
from multitext.organizations.models import Member


def _user_of(row: User | Member) -> User:
    return row.user if isinstance(row, Member) else row


class PasswordLink(Tool[Any]):
    slug = "link"
    title = "Get a password link"
    explanation = "Whoever opens the link chooses this user's password. It works once, for a week."

    @classmethod
    def applies_to(cls, row: User | Member) -> bool:
        return _user_of(row).is_active

    def run(self, values: dict[str, Any]) -> HttpResponse:
        return self.reveal(issue_password_link(_user_of(self.row)), "Made a password link.")


class PasswordForm(forms.Form):
    password = forms.CharField(
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=lazy(password_validation.password_validators_help_text_html, str)(),
    )
    again = forms.CharField(strip=False, widget=password.widget)

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")


class SetPassword(Tool[Any]):
    slug = "password"
    title = "Set password"
    explanation = "The user is signed out on their other devices."
    form_class = PasswordForm

    def run(self, values: dict[str, Any]) -> HttpResponse:
        user = _user_of(self.row)
        set_account_password(user, values["password"])
        if user == self.request.user:
            update_session_auth_hash(self.request, user)
        return self.done("Set the password.")
