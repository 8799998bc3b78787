from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Dataset
from multitext.formats.registry import FORMATS
from multitext.web.forms.fields import CODE_INPUT, name_field, set_choices
from multitext.web.templatetags.pages import language_label

FORMAT_NAMES = {
    "lines": _("Line files"),
    "xlsx": "Excel",
    "parquet": "Parquet",
    "xliff": "XLIFF 1.2",
    "xliff2": "XLIFF 2.0",
}


def format_choices(names: Iterable[str]) -> list[tuple[str, Any]]:
    return [(name, FORMAT_NAMES.get(name, name.upper())) for name in names]


def language_choices(codes: Iterable[str]) -> list[tuple[str, str]]:
    return [(code, f"{language_label(code)} · {code}") for code in codes]


class SettingsForm(forms.Form):
    name = name_field()
    is_evaluation = forms.BooleanField(
        label=_("Evaluation set"),
        required=False,
        help_text=_("It stays out of training, and out of the help for other datasets."),
    )


class ExportForm(forms.Form):
    format = forms.ChoiceField(label=_("Format"), choices=format_choices(FORMATS))


class RelabelForm(forms.Form):
    old = forms.ChoiceField(label=_("Language"))
    new = forms.CharField(
        label=_("New code"), max_length=64, widget=CODE_INPUT, help_text="zgh_Tfng"
    )

    def __init__(self, data: QueryDict | None, dataset: Dataset) -> None:
        super().__init__(data)
        codes = [column.language for column in dataset.columns.all()]
        set_choices(self, "old", language_choices(codes))
