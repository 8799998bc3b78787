"""A page for each step. The answers travel in hidden fields, so nothing is stored until the end."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from multitext.organizations.models import Member
from multitext.web.forms.projects.steps import DatasetStep, LanguageStep, LastStep, WorkflowStep
from multitext.web.forms.projects.team import TeamForm
from multitext.workflows.models import Project


class Step(NamedTuple):
    name: str
    label: str
    form: Callable[[Any, Project], forms.Form]


class Wizard:
    """Goes as far as the step that was asked for, or to the first that lacks a good answer."""

    def __init__(self, by: Member, data: QueryDict) -> None:
        self.data, self.project = data, Project()
        self.steps = [
            Step("dataset", _("Dataset"), DatasetStep),
            Step("language", _("Language"), LanguageStep),
            Step("workflow", _("Workflow"), WorkflowStep),
            Step("team", _("Team"), lambda data, project: TeamForm(data, by, project)),
            Step("guidelines", _("Guidelines"), LastStep),
        ]
        self.forms: dict[str, Any] = {}
        self.answers: dict[str, Any] = {}
        self.is_complete = False
        answered = {*data.getlist("answered"), *({"dataset"} & data.keys())}
        for step in self.steps:
            form = step.form(data if step.name in answered else None, self.project)
            self.step, self.form, self.forms[step.name] = step, form, form
            if step.name == data.get("go") or not form.is_valid():
                return
            self._take(form.cleaned_data)
        self.is_complete = "create" in data

    def _take(self, answers: dict[str, Any]) -> None:
        for name in answers.keys() & {field.name for field in Project._meta.fields}:
            self.answers[name] = answers[name]
            setattr(self.project, name, answers[name])

    @property
    def previous(self) -> Step | None:
        return dict(zip(self.steps[1:], self.steps, strict=False)).get(self.step)

    @property
    def following(self) -> Step | None:
        return dict(zip(self.steps, self.steps[1:], strict=False)).get(self.step)

    def carried(self) -> list[tuple[str, str]]:
        """The other steps' answers, and which steps have been shown."""
        own = {*self.form.fields, "csrfmiddlewaretoken", "answered", "go", "create"}
        shown = [step.name for step in self.steps if step.name in self.data.getlist("answered")]
        if self.step.name == "language":
            # Levels belong to a language, so those chosen for one must not pass to another.
            shown = [name for name in shown if name != "team"]
        return [
            *((name, str(self.data[name])) for name in self.data if name not in own),
            *(("answered", name) for name in dict.fromkeys([*shown, self.step.name])),
        ]
