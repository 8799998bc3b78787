"""Forms for the files that go into a dataset and come out of it."""

from dataclasses import replace
from typing import Any

from django import forms

from multitext.datasets.files import Files, received
from multitext.datasets.forms import FilesField
from multitext.formats.registry import FORMATS
from multitext.organizations.admin.forms import LanguageField


class FilesForm(forms.Form):
    uploads = FilesField(
        label="Files",
        allow_empty_file=True,  # so that the import's own refusal names the file
        help_text=(
            "A table, TMX, XLIFF, or line files, whose names tell their languages: eng_Latn, "
            "corpus.eng_Latn or train.en."
        ),
    )
    language = LanguageField(
        required=False, help_text="Only for a single file whose name does not tell it."
    )
    encoding = forms.CharField(initial="utf-8", help_text="Of files without a byte order mark.")


def files_in(values: dict[str, Any]) -> Files:
    """Those of a valid `FilesForm`."""
    sources = [
        replace(each, language=values.get("language") or None)
        for each in received(values["uploads"])
    ]
    return Files(sources, encoding=values["encoding"])


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        choices=[(name, f"{name} ({format.suffix})") for name, format in FORMATS.items()]
    )
