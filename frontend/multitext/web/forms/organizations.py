from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.organizations.fields import time_zones
from multitext.web.forms.team import CODES, TEXT_INPUT


class SettingsForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200, widget=TEXT_INPUT)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(name, name) for name in sorted(time_zones())],
        initial="UTC",
        help_text=_("It decides the month in which work is counted."),
    )


class NewOrganizationForm(SettingsForm):
    slug = forms.SlugField(
        label=_("Short name"),
        max_length=64,
        widget=forms.TextInput(CODES),
        help_text=_("For addresses: Latin letters, digits and hyphens. It cannot be changed."),
    )

    field_order = ["name", "slug"]
