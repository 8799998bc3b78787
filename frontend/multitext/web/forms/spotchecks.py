from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from multitext.languages.names import name_of
from multitext.oversight.queries.texts import source_columns
from multitext.spotchecks.queries import judges_of
from multitext.web.forms.fields import set_choices
from multitext.workflows.models import Project


class RankingForm(forms.Form):
    model = forms.ChoiceField(label=_("Model"), required=False)
    source = forms.ChoiceField(label=_("Source"), required=False)

    def __init__(self, data: Any, project: Project, initial: dict[str, str]) -> None:
        super().__init__(data, initial=initial)
        codes = [each.language for each in source_columns(project)]
        sources = ((code, f"{name_of(code, get_language())} · {code}") for code in codes)
        set_choices(self, "source", [("", "—"), *sources])
        models = ((each.slug, each.slug) for each in judges_of(project))
        set_choices(self, "model", [("", _("Learn from the finished segments")), *models])
