from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.text.typed import MAX_LENGTH
from multitext.workflows.models import YEAR_IN_SECONDS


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
