from typing import Any

from allauth.account.forms import LoginForm
from django import forms
from django.contrib.auth.password_validation import password_validators_help_text_html
from django.utils.translation import gettext_lazy as _

# A phone's keyboard would otherwise capitalize and "correct" a username.
USERNAME_INPUT = {
    "autocomplete": "username",
    "autocapitalize": "none",
    "spellcheck": "false",
    "autofocus": True,
    "dir": "auto",
}
NEW_PASSWORD = forms.PasswordInput({"autocomplete": "new-password"})


class SignInForm(LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")
        self.fields["login"].widget = forms.TextInput(USERNAME_INPUT)
        self.fields["password"].help_text = ""
        self.fields["remember"].label = _("Stay signed in on this device")


class ChosenPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=NEW_PASSWORD,
        help_text=password_validators_help_text_html(),
    )
    password_again = forms.CharField(label=_("Password (again)"), strip=False, widget=NEW_PASSWORD)

    def clean_password_again(self) -> str:
        again: str = self.cleaned_data["password_again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError(_("The two passwords differ."))
        return again


class NewAccountForm(ChosenPasswordForm):
    username = forms.CharField(
        label=_("Username"),
        widget=forms.TextInput(USERNAME_INPUT),
        help_text=_("A username starts with a letter or digit, and holds only those and @ . + - _"),
    )
    email = forms.EmailField(label=_("Email (optional)"), required=False)

    field_order = ["username", "email"]
