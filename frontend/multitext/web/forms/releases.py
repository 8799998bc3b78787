from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.releases.licences import licence_choices, source_licence_choices
from multitext.releases.planning import Choices, usual_choices
from multitext.releases.queries import source_columns
from multitext.releases.questions import QUESTIONS, REQUIRED
from multitext.web.forms.fields import CODES, TEXT_INPUT, set_choices
from multitext.web.templatetags.pages import language_label
from multitext.workflows.models import Project

NOTHING = {"": "—"}
ANSWER = forms.Textarea({"dir": "auto", "rows": 3})


class ReleaseForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), widget=forms.TextInput({**CODES, "placeholder": "v1.0"})
    )
    sources = forms.MultipleChoiceField(
        label=_("Source languages"), required=False, widget=forms.CheckboxSelectMultiple
    )
    source_licence = forms.ChoiceField(
        label=_("Licence of the source texts"), choices=NOTHING | source_licence_choices()
    )
    licence = forms.ChoiceField(
        label=_("Licence of the release"),
        choices=NOTHING | licence_choices(),
        help_text=_("BY asks for credit, SA for the same licence, and NC forbids commercial use."),
    )

    def __init__(self, data: Any, project: Project) -> None:
        usual = usual_choices(project)
        initial = {"guidelines": project.guidelines, **usual, **usual["answers"]}
        super().__init__(data, initial=initial)
        languages = [column.language for column in source_columns(project)]
        set_choices(self, "sources", [(code, language_label(code)) for code in languages])
        for key, question in QUESTIONS.items():
            widget = TEXT_INPUT if key == "glottocode" else ANSWER
            self.fields[key] = forms.CharField(
                label=question, required=key == REQUIRED, widget=widget
            )

    def questions(self) -> list[forms.BoundField]:
        """The optional ones."""
        return [self[key] for key in QUESTIONS if key != REQUIRED]

    def essentials(self) -> list[forms.BoundField]:
        return [self[key] for key in ("name", REQUIRED, "source_licence", "licence")]

    def choices(self) -> Choices:
        values = self.cleaned_data
        return {
            "licence": values["licence"],
            "source_licence": values["source_licence"],
            "sources": values["sources"],
            "answers": {key: values[key] for key in QUESTIONS},
        }


class CreditForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        required=False,
        widget=TEXT_INPUT,
        help_text=_("Leave it empty if you do not want to be named."),
    )
