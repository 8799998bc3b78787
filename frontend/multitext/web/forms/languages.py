"""Fields that take a language by name or by code. Their pages include `language_list.html`."""

import re
from collections.abc import Iterable
from typing import Any

from babel import Locale
from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from multitext.languages.codes import expand_tag
from multitext.languages.labels import is_rare_code, language_of_label
from multitext.languages.names import name_of

COMMAS = re.compile("[,\N{ARABIC COMMA}\N{NKO COMMA}]")


class NamedLanguageField(forms.CharField):
    widget = forms.TextInput({"dir": "auto", "autocomplete": "off", "list": "languages"})

    def to_python(self, value: Any) -> str:
        label = super().to_python(value)
        return _code_of(label) if label else ""


class NamedLanguagesField(forms.CharField):
    """With commas between them."""

    widget = forms.TextInput({"dir": "auto", "autocomplete": "off"})

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(initial or [], data)

    def to_python(self, value: Any) -> Any:
        labels = map(str.strip, COMMAS.split(super().to_python(value) or ""))
        return [_code_of(label) for label in labels if label]


def suggested_languages(first: Iterable[str] = ()) -> dict[str, str]:
    """Names by code, in the reader's language: the given ones, then all that CLDR can name."""
    locale = get_language()
    known = filter(None, map(expand_tag, Locale("en").languages))
    ranked = [*first, *sorted(known, key=lambda code: name_of(code, locale))]
    return {code: name_of(code, locale) for code in ranked}


def _code_of(label: str) -> str:
    # Three letters alone may be a slip, and do not say which script is meant.
    if is_rare_code(label) or not (code := language_of_label(label)):
        raise forms.ValidationError(
            _("Unknown name. Give the ISO 639-3 code and the script, as in %(code)s."),
            params={"code": "nqo_Nkoo"},
        )
    return code
