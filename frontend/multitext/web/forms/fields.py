"""The widgets and fields that forms on several subjects share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from multitext.languages.codes import direction_of, html_tag
from multitext.organizations.models import Member

TEXT_INPUT = forms.TextInput({"dir": "auto", "autocomplete": "off"})
CODES = {"dir": "ltr", "autocapitalize": "none", "spellcheck": "false"}
CODE_INPUT = forms.TextInput(CODES)

ALL = ("", _("All"))


def typed_in(language: str) -> dict[str, str]:
    """A widget's attributes."""
    return {"lang": html_tag(language), "dir": direction_of(language), "autocapitalize": "none"}


def set_choices(form: forms.Form, name: str, choices: Iterable[object]) -> None:
    field: Any = form.fields[name]
    field.choices = list(choices)


class MemberField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """Takes a username."""

    def __init__(self, **kwargs: Any) -> None:
        everyone = Member.objects.select_related("user").order_by("user__username")
        super().__init__(everyone, to_field_name="user__username", label=_("Member"), **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return str(value) if isinstance(value, Member) else value

    def label_from_instance(self, obj: Member) -> str:
        return f"{obj.user.name} ({obj})" if obj.user.name else str(obj)


def name_field() -> forms.CharField:
    return forms.CharField(label=_("Name"), max_length=200, widget=TEXT_INPUT)


def slug_field() -> forms.SlugField:
    return forms.SlugField(
        label=_("Short name"),
        max_length=64,
        widget=CODE_INPUT,
        help_text=_("For addresses: Latin letters, digits and hyphens. It cannot be changed."),
    )


class NamedForm(forms.Form):
    """A name, and a short name that follows it unless one is given."""

    name = name_field()
    slug = slug_field()
    slug.label, slug.required = _("Short name (optional)"), False

    field_order = ["name", "slug"]

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"] or slugify(self.cleaned_data.get("name", ""))[:64]
        if not slug and "name" in self.cleaned_data:
            raise forms.ValidationError(_("The name has no Latin letters, so give a short name."))
        return slug
