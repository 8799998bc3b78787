from django import forms
from django.utils.translation import gettext_lazy

from multitext.workflows.error_types import DEFAULTS, label_of


class ErrorTypesForm(forms.Form):
    names = forms.CharField(
        label=gettext_lazy("One on each line"),
        required=False,
        widget=forms.Textarea({"dir": "auto", "rows": 8}),
    )

    def clean_names(self) -> list[str]:
        """A default left as shown stays itself, which each member reads in their language."""
        defaults = {label_of(name): name for name in DEFAULTS}
        lines = map(str.strip, self.cleaned_data["names"].split("\n"))
        return [defaults.get(line, line) for line in lines]
