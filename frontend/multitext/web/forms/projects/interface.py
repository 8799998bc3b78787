from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.web.forms.fields import slug_field
from multitext.web.forms.languages import NamedLanguageField


class InterfaceForm(forms.Form):
    target = NamedLanguageField(
        label=_("Target language"),
        help_text=_("Its name, or its ISO 639-3 code and script, as in nqo_Nkoo."),
    )
    plurals_like = NamedLanguageField(
        label=_("Plural rules as in (optional)"),
        required=False,
        help_text=_(
            "Only if yours are not known. English uses the singular for 1, French for 0 and 1, "
            "and Nko has one form for all numbers."
        ),
    )
    slug = slug_field()
