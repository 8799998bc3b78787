"""Forms for the files that go into a dataset and come out of it."""

from typing import Any

from django import forms

from multitext.formats import lines
from multitext.formats.registry import FORMATS
from multitext.formats.table import Table
from multitext.organizations.admin.forms import LanguageField


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(file) for file in data or [None]]


class LineFilesForm(forms.Form):
    uploads = FilesField(
        label="Files",
        allow_empty_file=True,  # so that the import's own refusal names the file
        help_text=(
            "One file per language, one line per segment. A file's name tells its language: "
            "eng_Latn, corpus.eng_Latn or train.en."
        ),
    )
    language = LanguageField(
        required=False, help_text="Only for a single file whose name does not tell it."
    )
    encoding = forms.CharField(initial="utf-8", help_text="Of files without a byte order mark.")


def table_in(values: dict[str, Any]) -> Table:
    """Read the files of a valid `LineFilesForm`."""
    files = [lines.LineFile(file.name, file, values["language"]) for file in values["uploads"]]
    return lines.read(files, values["encoding"])


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        choices=[(name, f"{name} ({format.suffix})") for name, format in FORMATS.items()]
    )
