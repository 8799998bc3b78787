"""The fields that several tools have."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from multitext.errors import RefusalError
from multitext.formats.decoding import read_lines

MAX_DOCUMENT = 500_000
TOO_LARGE = _("This file is larger than %(size)s kB.")
CODE = {"dir": "ltr", "autocapitalize": "none", "spellcheck": "false"}


class Several(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> list[str]:
        return list(dict.fromkeys(super().clean(value)))


class Language(forms.ChoiceField):
    """One of the dataset's. `Options` gives this and the next three their choices."""


class Languages(Several):
    """Some of the dataset's: at first, all."""


class OtherDataset(forms.ChoiceField):
    """One that shares a language with the dataset."""


class OtherDatasets(Several):
    """Some that share a language with the dataset."""


class DocumentInput(forms.Textarea):
    """A text to type or paste, and a file to send in its place."""

    needs_multipart_form = True

    def render(self, name: str, value: Any, *args: Any, **kwargs: Any) -> SafeString:
        upload = forms.FileInput({"aria-label": _("File")}).render(f"{name}_file", None)
        text = value if isinstance(value, str) else ""
        return upload + super().render(name, text, *args, **kwargs)

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return files.get(f"{name}_file") or data.get(name)


class Document(forms.CharField):
    widget = DocumentInput({**CODE, "rows": 4})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, strip=False, max_length=MAX_DOCUMENT, **kwargs)

    def to_python(self, value: Any) -> str:
        if isinstance(value, UploadedFile):
            if (value.size or 0) > MAX_DOCUMENT:
                raise forms.ValidationError(TOO_LARGE % {"size": MAX_DOCUMENT // 1000})
            try:
                value = "\n".join(read_lines(value.open(), value.name or ""))
            except RefusalError as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        text: str = (value or "").removeprefix("\ufeff").replace("\r\n", "\n")
        return "" if text.isspace() else text


def switch(label: Any, help_text: Any = "", *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, initial=initial, required=False)


def seed() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Seed"),
        initial=1,
        min_value=0,
        max_value=2**32 - 1,
        help_text=_("The same number gives the same result."),
    )


def copies() -> forms.IntegerField:
    return forms.IntegerField(label=_("Copies of a segment"), initial=1, min_value=1, max_value=20)


def rate() -> forms.FloatField:
    label = _("Share of the words to change")
    return forms.FloatField(label=label, initial=0.1, min_value=0.01, max_value=1)


def similarity() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Similarity (%)"),
        initial=90,
        min_value=85,
        max_value=100,
        help_text=_("Texts that are this alike count as the same sentence."),
    )


def ratio(label: Any, initial: float) -> forms.FloatField:
    help_text = _("Of a text's length to that of the first language.")
    return forms.FloatField(label=label, initial=initial, min_value=0, help_text=help_text)


def words(label: Any, help_text: Any) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto"})
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=1_000, widget=widget
    )


def check_order(lowest: float, highest: float) -> None:
    if lowest > highest:
        raise RefusalError(_("A lowest value cannot be above the highest."))
