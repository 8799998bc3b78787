from collections.abc import Iterable
from typing import Any

from babel import Locale
from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from multitext.languages.codes import expand_tag
from multitext.languages.labels import is_rare_code, language_of_label
from multitext.languages.names import name_of
from multitext.text.typed import MAX_LENGTH
from multitext.web.forms.team import CODES, TEXT_INPUT
from multitext.workflows.models import YEAR_IN_SECONDS


class NamedLanguageField(forms.CharField):
    """Takes a name or a code, and gives the code. Its page includes `languages.html`."""

    widget = forms.TextInput({"dir": "auto", "autocomplete": "off", "list": "languages"})

    def to_python(self, value: Any) -> str:
        if not (label := super().to_python(value)):
            return ""
        # Three letters alone may be a slip, and do not say which script is meant.
        if is_rare_code(label) or not (code := language_of_label(label)):
            raise forms.ValidationError(
                _("Unknown name. Give the ISO 639-3 code and the script, as in %(code)s."),
                params={"code": "nqo_Nkoo"},
            )
        return code


def suggested_languages(first: Iterable[str] = ()) -> dict[str, str]:
    """Names by code, in the reader's language: the given ones, then all that CLDR can name."""
    locale = get_language()
    known = filter(None, map(expand_tag, Locale("en").languages))
    ranked = [*first, *sorted(known, key=lambda code: name_of(code, locale))]
    return {code: name_of(code, locale) for code in ranked}


class DurationField(forms.FloatField):
    """Shows hours or minutes, and gives seconds."""

    def __init__(self, *, unit: int, shortest: int, **options: Any) -> None:
        super().__init__(**options)
        self.unit, self.shortest = unit, shortest

    def prepare_value(self, value: Any) -> Any:
        return f"{value / self.unit:.10g}" if isinstance(value, int) else value

    def clean(self, value: Any) -> int:
        seconds: float = super().clean(value) * self.unit
        if not self.shortest - 0.5 < seconds <= YEAR_IN_SECONDS:
            raise forms.ValidationError(_("This is too short, or longer than a year."))
        return round(seconds)


class GuidelinesField(forms.CharField):
    widget = forms.Textarea({"dir": "auto", "rows": 8})

    def __init__(self) -> None:
        super().__init__(
            label=_("Guidelines (optional)"),
            required=False,
            max_length=MAX_LENGTH,
            help_text=_("Members acknowledge them before they start, and again after a change."),
        )

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def name_field() -> forms.CharField:
    return forms.CharField(label=_("Name"), max_length=200, widget=TEXT_INPUT)


def slug_field() -> forms.SlugField:
    return forms.SlugField(
        label=_("Short name"),
        max_length=64,
        widget=forms.TextInput(CODES),
        help_text=_("For addresses: Latin letters, digits and hyphens. It cannot be changed."),
    )
