"""The field that the pages and the admin share."""

from typing import Any

from django import forms


class LinesField(forms.CharField):
    """A list of texts, one on each line."""

    widget = forms.Textarea({"rows": 3, "dir": "auto"})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(initial or [], data)

    def clean(self, value: Any) -> list[str]:
        return str(super().clean(value)).splitlines()
