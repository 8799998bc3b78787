from pathlib import PurePath
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from multitext.datasets.files import Options
from multitext.datasets.forms import FilesField
from multitext.datasets.models import Upload
from multitext.formats.registry import READERS
from multitext.web.forms.datasets import SettingsForm, format_choices, language_choices
from multitext.web.forms.fields import CODE_INPUT, NamedForm, name_field, set_choices
from multitext.web.forms.handover import WorkForm

ENCODINGS = [
    *("UTF-8", "UTF-16-LE", "UTF-16-BE", "Windows-1252", "Windows-1250", "Windows-1251"),
    *("Windows-1253", "Windows-1254", "Windows-1255", "Windows-1256", "Windows-1257"),
    *("Windows-1258", "ISO-8859-1", "ISO-8859-15", "Mac-Roman", "GB18030", "Shift_JIS"),
]


class FilesForm(forms.Form):
    sent = FilesField(label=_("Files"), allow_empty_file=True)  # the preview names an empty one
    metadata = forms.FileField(
        label=_("Metadata (optional)"),
        required=False,
        help_text=_("A table with a header, and a row for each segment."),
    )

    def __init__(self, *args: Any, purpose: str) -> None:
        super().__init__(*args)
        if purpose not in (Upload.Purpose.DATASET, Upload.Purpose.VERSION):
            del self.fields["metadata"]


class ReadingForm(forms.Form):
    """Each language that was found under a label has a field, and `languages` holds the rest."""

    languages = forms.CharField(
        label=_("Languages"),
        required=False,
        max_length=50_000,
        widget=CODE_INPUT,
        help_text=_(
            "A code for each file or column, with commas between, or such as source=eng_Latn."
        ),
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"), choices=[(e, e) for e in ENCODINGS], required=False
    )
    format = forms.ChoiceField(
        label=_("Format"), choices=[("", "–"), *format_choices(READERS)], required=False
    )
    sheet = forms.CharField(
        label=_("Sheet"), required=False, max_length=200, widget=forms.TextInput({"dir": "auto"})
    )

    def __init__(self, data: QueryDict | None, upload: Upload) -> None:
        given = upload.options.get("languages", [])
        super().__init__(data, initial={**upload.options, "languages": ", ".join(given)})
        is_by_label = all("=" in each for each in given)
        self.found = {
            f"language_{number}": each
            for number, each in enumerate(upload.preview.get("languages", []))
            if each["label"] and is_by_label
        }
        for name, each in self.found.items():
            self.fields[name] = forms.CharField(
                label=each["label"],
                initial=each["code"],
                required=False,
                max_length=64,
                widget=CODE_INPUT,
            )
        self.order_fields(list(self.found))

    def options(self) -> Options:
        values = self.cleaned_data
        given = [each.strip() for each in values["languages"].split(",") if each.strip()]
        corrected = {
            each["label"]: values[name] or "-"
            for name, each in self.found.items()
            if values[name] != each["code"]
        }
        given = [each for each in given if each.rpartition("=")[0] not in corrected]
        return {
            "languages": given + [f"{label}={code}" for label, code in corrected.items()],
            "encoding": values["encoding"],
            "format": values["format"],
            "sheet": values["sheet"],
        }


class DatasetForm(NamedForm, SettingsForm):
    def __init__(self, data: QueryDict | None, upload: Upload) -> None:
        super().__init__(data, initial={"name": _stem(upload)})


class VersionForm(forms.Form):
    keep_work = forms.BooleanField(
        label=_("Keep the work as it is"),
        required=False,
        help_text=_("Otherwise, work on a changed source goes back to review."),
    )


class GlossaryForm(forms.Form):
    name = name_field()
    source_language = forms.ChoiceField(label=_("From"))
    target_language = forms.ChoiceField(label=_("Into"))
    is_agreed = forms.BooleanField(
        label=_("Import as approved terms"),
        required=False,
        help_text=_("Translators get a warning when they do not use an approved term."),
    )

    def __init__(self, data: QueryDict | None, upload: Upload) -> None:
        codes = [each["code"] for each in upload.preview.get("languages", [])]
        sides = ("source_language", "target_language")
        super().__init__(
            data, initial={"name": _stem(upload), **dict(zip(sides, codes, strict=False))}
        )
        for name in sides:
            set_choices(self, name, language_choices(codes))


def choices_form(data: QueryDict | None, upload: Upload) -> forms.Form:
    match upload.purpose:
        case Upload.Purpose.DATASET | Upload.Purpose.FRIALLEL:
            return DatasetForm(data, upload)
        case Upload.Purpose.WORK:
            return WorkForm(data)
        case Upload.Purpose.VERSION:
            return VersionForm(data)
        case Upload.Purpose.GLOSSARY:
            return GlossaryForm(data, upload)
    return forms.Form(data)


def _stem(upload: Upload) -> str:
    """A name to propose. Line files are named after their languages, so they give none."""
    first, *others = (file.name for file in upload.files.all() if not file.is_metadata)
    return "" if others else PurePath(first).stem[:200]
