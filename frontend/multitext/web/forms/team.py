from typing import Any

from django import forms
from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import get_language, get_language_info
from django.utils.translation import gettext_lazy as _

from multitext.organizations.actions.invitations import DEFAULT_DAYS, MAX_DAYS
from multitext.organizations.models import MAX_LEASES, MAX_LEVEL, MAX_PLACES, Member
from multitext.organizations.permissions import roles_managed_by
from multitext.volunteers.models import MAX_VOLUNTEER_LEVEL
from multitext.web.forms.fields import TEXT_INPUT
from multitext.web.forms.languages import NamedLanguageField, NamedLanguagesField


def role_field(by: Member) -> forms.ChoiceField:
    choices = [(role.value, capfirst(role.label)) for role in roles_managed_by(by)]
    return forms.ChoiceField(label=_("Role"), choices=choices)


def level_field(highest: int = MAX_LEVEL) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Review level"),
        choices=[(level, level) for level in range(highest + 1)],
        coerce=int,
        initial=0,
    )


class QualificationForm(forms.Form):
    language = NamedLanguageField(label=_("Target language"), required=False)
    verifier_level = level_field()
    sources = NamedLanguagesField(label=_("Reads (optional)"), required=False)
    translates = forms.BooleanField(label=_("Translates"), required=False, initial=True)


class BaseQualificationFormSet(forms.BaseFormSet[QualificationForm]):
    def __init__(self, data: Any, initial: list[dict[str, Any]]) -> None:
        # Django ignores an added row that equals its initial one, as it does when sent twice.
        super().__init__(data, initial=initial if data is None else None)
        self.extra = 1 if initial else 2

    def rows(self) -> list[dict[str, Any]]:
        return [form.cleaned_data for form in self.forms if form.cleaned_data.get("language")]

    def by_language(self) -> dict[str, Any]:
        return {
            row["language"]: {name: value for name, value in row.items() if name != "language"}
            for row in self.rows()
        }

    def clean(self) -> None:
        if not any(self.errors) and len(self.by_language()) < len(self.rows()):
            raise forms.ValidationError(_("Name each language once."))


QualificationFormSet = forms.formset_factory(QualificationForm, BaseQualificationFormSet)


class InvitationForm(forms.Form):
    label = forms.CharField(label=_("For whom (optional)"), required=False, widget=TEXT_INPUT)
    email = forms.EmailField(label=_("Email (optional)"), required=False)
    email_language = forms.ChoiceField(
        label=_("Language of the email"),
        choices=[
            (code, get_language_info(code)["name_local"]) for code in dict(settings.LANGUAGES)
        ],
        initial=get_language,
    )
    places = forms.IntegerField(
        label=_("People who can join through the link"),
        initial=1,
        min_value=1,
        max_value=MAX_PLACES,
    )
    days = forms.IntegerField(
        label=_("Days until it expires"), initial=DEFAULT_DAYS, min_value=1, max_value=MAX_DAYS
    )

    def __init__(self, data: Any, by: Member) -> None:
        super().__init__(data)
        self.fields["role"] = role_field(by)
        self.order_fields(["label", "role"])
        if not settings.EMAIL_URL:
            del self.fields["email"], self.fields["email_language"]


class MemberForm(forms.Form):
    translation_limit = forms.IntegerField(
        label=_("Translations held at once"), min_value=0, max_value=MAX_LEASES
    )
    review_limit = forms.IntegerField(
        label=_("Reviews held at once"), min_value=0, max_value=MAX_LEASES
    )
    is_away = forms.BooleanField(label=_("Away: gets no work for now"), required=False)
    is_volunteer = forms.BooleanField(
        label=_("Volunteer: sees only their own projects"), required=False
    )

    def __init__(self, data: Any, by: Member, member: Member) -> None:
        super().__init__(data)
        self.fields["role"] = role_field(by)
        self.order_fields(["role"])
        if member.role not in roles_managed_by(by):  # a coordinator, on their own page
            self.fields = {"is_away": self.fields["is_away"]}
        self.initial = {name: getattr(member, name) for name in self.fields}


class JoinLinkForm(forms.Form):
    verifier_level = level_field(MAX_VOLUNTEER_LEVEL)


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), widget=TEXT_INPUT)
