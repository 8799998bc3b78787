from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from multitext.formats.registry import GLOSSARY_FORMATS
from multitext.glossary.forms import LinesField
from multitext.glossary.models import MAX_NOTE_LENGTH, MAX_TERM_LENGTH, Status, Term
from multitext.languages.codes import direction_of, html_tag
from multitext.web.forms.datasets import format_choices
from multitext.web.forms.fields import set_choices
from multitext.web.templatetags.pages import language_label

TERM_INPUT = forms.TextInput({"dir": "auto", "autocapitalize": "none", "autocomplete": "off"})


class SearchForm(forms.Form):
    q = forms.CharField(
        label=_("Search"), required=False, max_length=MAX_TERM_LENGTH, widget=TERM_INPUT
    )


class TextsForm(forms.Form):
    source = forms.CharField(label=_("Term"), max_length=MAX_TERM_LENGTH, widget=TERM_INPUT)
    target = forms.CharField(label=_("Translation"), max_length=MAX_TERM_LENGTH, widget=TERM_INPUT)
    note = forms.CharField(
        label=_("Note (optional)"), required=False, max_length=MAX_NOTE_LENGTH, widget=TERM_INPUT
    )
    discouraged = LinesField(label=_("Translations to avoid, one per line"), required=False)


class PairForm(forms.Form):
    source_language = forms.ChoiceField(label=_("From"))
    target_language = forms.ChoiceField(label=_("Into"))

    def __init__(self, *args: Any, languages: Iterable[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = sorted(((code, language_label(code)) for code in languages), key=lambda c: c[1])
        for name in ("source_language", "target_language"):
            set_choices(self, name, [("", ""), *choices])


class ProposalForm(PairForm, TextsForm):
    field_order = ["source_language", "source", "target_language"]


class ExportForm(PairForm):
    format = forms.ChoiceField(label=_("Format"), choices=format_choices(GLOSSARY_FORMATS))


class EditForm(TextsForm):
    def __init__(self, data: QueryDict | None, term: Term) -> None:
        super().__init__(data, initial={name: getattr(term, name) for name in self.base_fields})
        source, target = term.source_language, term.target_language
        for name, code in {"source": source, "target": target, "discouraged": target}.items():
            self.fields[name].widget.attrs.update(lang=html_tag(code), dir=direction_of(code))


class DecisionForm(forms.Form):
    status = forms.ChoiceField(choices=Status.choices)
