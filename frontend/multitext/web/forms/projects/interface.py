from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.web.forms.projects import fields


class InterfaceForm(forms.Form):
    target = fields.NamedLanguageField(
        label=_("Target language"),
        help_text=_("Its name, or its ISO 639-3 code and script, as in nqo_Nkoo."),
    )
    plurals_like = fields.NamedLanguageField(
        label=_("Plural rules as in (optional)"),
        required=False,
        help_text=_(
            "Only if yours are not known: English if words differ after 1, French if after 0 and "
            "1, Nko if they never change with a number."
        ),
    )
    slug = fields.slug_field()
