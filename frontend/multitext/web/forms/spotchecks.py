from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.oversight.queries.texts import source_columns
from multitext.spotchecks.queries import judges_of
from multitext.web.forms.directions import language_labels
from multitext.web.forms.fields import set_choices
from multitext.workflows.models import Project


class RankingForm(forms.Form):
    model = forms.ChoiceField(label=_("Model"), required=False)
    source = forms.ChoiceField(label=_("Source"), required=False)

    def __init__(self, data: Any, project: Project, initial: dict[str, str]) -> None:
        super().__init__(data, initial=initial)
        sources = language_labels(each.language for each in source_columns(project))
        set_choices(self, "source", [("", "–"), *sources.items()])
        models = ((each.slug, each.slug) for each in judges_of(project))
        set_choices(self, "model", [("", _("Learn from the finished segments")), *models])
