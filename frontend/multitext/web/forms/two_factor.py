"""allauth's forms for a second factor, for phones whose digits are not Latin."""

import unicodedata
from textwrap import wrap
from typing import Any

from allauth.mfa.base import forms as codes
from allauth.mfa.totp.forms import ActivateTOTPForm
from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.web.forms.fields import CODES


class CodeField(forms.CharField):
    """Takes the digits of any script, and the space with which an app shows its code."""

    widget = forms.TextInput({**CODES, "inputmode": "numeric", "autocomplete": "one-time-code"})

    def __init__(self) -> None:
        super().__init__(label=_("Code"))

    def to_python(self, value: Any) -> str:
        typed = "".join((super().to_python(value) or "").split())
        return "".join(str(unicodedata.decimal(each, each)) for each in typed)


class AuthenticateForm(codes.AuthenticateForm):
    code = CodeField()


class ReauthenticateForm(codes.ReauthenticateForm):
    code = CodeField()


class ActivateForm(ActivateTOTPForm):
    code = CodeField()

    def secret_in_groups(self) -> list[str]:
        return wrap(self.secret, 4)
