"""Form fields that several admins share."""

from typing import Any

from django import forms

from multitext.organizations.fields import clean_language
from multitext.organizations.models import Organization


def text_input() -> forms.TextInput:
    return forms.TextInput({"class": "vTextField", "dir": "auto"})


class OrganizationField(forms.ModelChoiceField[Organization]):
    def __init__(self) -> None:
        super().__init__(Organization.objects.all())

    def label_from_instance(self, obj: Organization) -> str:
        return obj.slug


class LanguageField(forms.CharField):
    widget = forms.TextInput({"placeholder": "as in nqo_Nkoo", "size": 14})

    def to_python(self, value: Any) -> str:
        code = super().to_python(value)
        return clean_language(code) if code else ""


class LanguageListField(forms.CharField):
    """Language codes, with commas between them."""

    widget = forms.TextInput({"placeholder": "as in fra_Latn, eng_Latn", "size": 32})

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(initial or [], data)

    def to_python(self, value: Any) -> Any:
        codes = (super().to_python(value) or "").replace(",", " ").split()
        return [clean_language(code) for code in codes]
