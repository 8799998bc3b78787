"""The steps to a new project, apart from its team."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from multitext.datasets.models import Dataset
from multitext.datasets.queries import datasets
from multitext.web.forms.fields import name_field, slug_field
from multitext.web.forms.languages import NamedLanguageField, suggested_languages
from multitext.web.forms.projects import fields
from multitext.web.forms.projects.rules import EXPLANATIONS, setting_field, settings_of
from multitext.web.interface.actions import interface_target
from multitext.web.templatetags.pages import language_label
from multitext.workflows.models import Project, workflow_choices
from multitext.workflows.rules import WORKFLOWS


class DatasetStep(forms.Form):
    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data)
        self.datasets = datasets().order_by("-pk")
        self.fields["dataset"] = forms.ModelChoiceField(
            self.datasets, to_field_name="slug", empty_label=None, label=_("Dataset")
        )


class LanguageStep(forms.Form):
    target = NamedLanguageField(
        label=gettext_lazy("Target language"),
        help_text=gettext_lazy("Its name, or its ISO 639-3 code and script, as in nqo_Nkoo."),
    )

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data, initial={"target": interface_target(project.dataset)})
        self.sources = languages_of(project.dataset)

    def suggestions(self) -> dict[str, str]:
        return suggested_languages(Project.objects.values_list("target", flat=True))

    def clean_target(self) -> str:
        target: str = self.cleaned_data["target"]
        if self.sources == [target]:
            raise forms.ValidationError(_("The dataset has no other language to translate from."))
        return target


class WorkflowStep(forms.Form):
    workflow = forms.ChoiceField(choices=workflow_choices, initial="copyedit")

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data)
        self.has_translation = project.target in languages_of(project.dataset)
        self.chosen = self["workflow"].value()
        for workflow in WORKFLOWS:
            for name in settings_of(workflow):
                self.fields[name] = setting_field(name)

    def options(self) -> list[dict[str, object]]:
        return [
            {
                "name": name,
                "label": rules.label,
                "explanation": EXPLANATIONS[name],
                "is_possible": self.has_translation or not rules.corrects,
                "settings": [self[setting] for setting in settings_of(name)],
            }
            for name, rules in WORKFLOWS.items()
        ]

    def clean(self) -> dict[str, Any]:
        """The other workflows' settings are dropped, right or wrong."""
        workflow = self.cleaned_data.get("workflow")
        own = ["workflow", *(settings_of(workflow) if workflow else [])]
        for name in self.fields.keys() - own:
            self.errors.pop(name, None)
        if workflow and WORKFLOWS[workflow].corrects and not self.has_translation:
            raise forms.ValidationError(_("The dataset has no text in this language to correct."))
        return {name: value for name, value in self.cleaned_data.items() if name in own}


class LastStep(forms.Form):
    guidelines = fields.GuidelinesField()
    name = name_field()
    slug = slug_field()

    def __init__(self, data: Any, project: Project) -> None:
        dataset, target = project.dataset, project.target
        name = f"{dataset.name[:120]}: {language_label(target)}"
        super().__init__(data, initial={"name": name, "slug": f"{dataset.slug[:60]}-{target[:3]}"})

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        if Project.objects.filter(slug__iexact=slug).exists():
            raise forms.ValidationError(_("Another project has this short name."))
        return slug


def languages_of(dataset: Dataset) -> list[str]:
    return [column.language for column in dataset.columns.all()]
