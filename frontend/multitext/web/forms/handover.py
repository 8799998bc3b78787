from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.formats.registry import FORMATS
from multitext.handover.models import MAX_NAME_LENGTH
from multitext.handover.spreadsheets import taking
from multitext.web.forms.datasets import format_choices

HISTORIES = [("friallel-xlsx", "Fria||el · Excel"), ("friallel", _("Fria||el · CSV for scripts"))]


class ProjectExportForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Format"), choices=[*format_choices(FORMATS), *HISTORIES], initial="xlsx"
    )
    with_sources = forms.BooleanField(label=_("With the sources"), required=False, initial=True)


class WorkForm(forms.Form):
    author = forms.CharField(
        label=_("Author"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"dir": "auto"}),
        help_text=_("Of the rows that name none: a username, an email address or any name."),
    )
    replace_work = forms.BooleanField(
        label=_("Replace the work that differs"),
        required=False,
        help_text=_("Its review starts again. Otherwise, it stays as it is."),
    )


class TakeForm(forms.Form):
    format = forms.ChoiceField(label=_("Format"), choices=format_choices(taking.FORMATS))


class ReturnForm(forms.Form):
    file = forms.FileField(label=_("File"))
