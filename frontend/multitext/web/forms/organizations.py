from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.organizations.fields import time_zones
from multitext.web.forms.fields import NamedForm, name_field


class SettingsForm(forms.Form):
    name = name_field()
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(name, name) for name in sorted(time_zones())],
        initial="UTC",
        help_text=_("It decides the month in which work is counted."),
    )


class NewOrganizationForm(NamedForm, SettingsForm):
    pass
