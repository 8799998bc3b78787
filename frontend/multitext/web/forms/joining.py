"""What someone is asked before they enter an organization, which depends on their account."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from multitext.accounts.identities import Identity, held_identity
from multitext.accounts.models import User
from multitext.organizations.actions.joining import Applicant, newcomer, with_new_password
from multitext.organizations.queries import must_choose_password
from multitext.web.forms.accounts import ChosenPasswordForm, NewAccountForm


class NewcomerForm(NewAccountForm):
    name = forms.CharField(
        label=_("Your name (optional)"),
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "name"}),
    )

    field_order = ["username", "name", "email"]

    def applicant(self) -> Applicant:
        typed = self.cleaned_data
        return newcomer(
            typed["username"], typed["password"], name=typed["name"], email=typed["email"]
        )


class IdentifiedNewcomerForm(NewcomerForm):
    """For someone whom the OpenID Connect provider vouches for, and who needs no password."""

    password = password_again = None  # type: ignore[assignment]

    def __init__(self, data: Any, identity: Identity) -> None:
        super().__init__(data, initial=identity.suggestions)
        self.identity = identity

    def applicant(self) -> Applicant:
        return Applicant(User(**self.cleaned_data), identity=self.identity)


class ConsentForm(forms.Form):
    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def applicant(self) -> Applicant:
        return Applicant(self.user)


class OwnPasswordForm(ConsentForm, ChosenPasswordForm):
    old_password = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    keeps_email = forms.TypedChoiceField(
        choices=[("", ""), ("yes", _("Yes, keep it")), ("no", _("No, remove it"))],
        coerce="yes".__eq__,
        help_text=_("Whoever reads its mail can reset your password."),
    )

    field_order = ["old_password", "password", "password_again"]
    explanation = _(
        "You are in another organization already. Choose a new password that only you know."
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, user)
        self.fields["password"].label = _("New password")
        self.fields["keeps_email"].label = _("Is %(email)s your own address?") % {
            "email": user.email
        }
        if not user.email:
            del self.fields["keeps_email"]

    def applicant(self) -> Applicant:
        typed = {
            name: value for name, value in self.cleaned_data.items() if name != "password_again"
        }
        return with_new_password(self.user, **typed)


def applicant_form(request: HttpRequest, email: str = "") -> NewcomerForm | ConsentForm:
    data = request.POST if request.method == "POST" else None
    if not request.user.is_authenticated:
        if identity := held_identity(request):
            return IdentifiedNewcomerForm(data, identity)
        return NewcomerForm(data, initial={"email": email})
    return (OwnPasswordForm if must_choose_password(request.user) else ConsentForm)(
        data, request.user
    )
