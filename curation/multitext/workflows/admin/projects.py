from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest

from multitext.datasets.admin.files import ExportForm
from multitext.datasets.downloads import download
from multitext.datasets.models import Dataset
from multitext.organizations.admin.base import EditableAdmin
from multitext.organizations.admin.display import link_to, path_of
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.organizations.admin.forms import LanguageField, text_input
from multitext.organizations.admin.tools import AddPage, DeletePage, Tool, scope_of
from multitext.organizations.permissions import OPERATOR
from multitext.workflows.actions import projects
from multitext.workflows.actions.projects import FIXED_SETTINGS, SETTINGS
from multitext.workflows.actions.rounds import open_missing_rounds
from multitext.workflows.admin.assignments import withdraw_leases
from multitext.workflows.models import Assignment, Project
from multitext.workflows.versions import table_of


class DatasetField(forms.ModelChoiceField[Dataset]):
    def __init__(self, **kwargs: Any) -> None:
        ready = Dataset.objects.filter(is_visible=True).select_related("organization")
        super().__init__(ready.order_by("organization__slug", "slug"), **kwargs)

    def label_from_instance(self, obj: Dataset) -> str:
        return path_of(obj)


class ProjectForm(forms.ModelForm[Project]):
    class Meta:
        model = Project
        fields = ["dataset", "target", "workflow", "slug", *FIXED_SETTINGS, *SETTINGS]
        widgets = {"name": text_input()}
        help_texts = {"slug": "Names it in addresses and commands."}

    dataset = DatasetField(help_text="The project belongs to this dataset's organization.")
    target = LanguageField(label="Target language")


class CreateProject(AddPage[Project]):
    title = "Create project"
    explanation = "The dataset, target language, workflow and slug cannot be changed later."
    form_class = ProjectForm

    def add(self, **values: Any) -> Project:
        with scope_of(values["dataset"]):
            return projects.create_project(OPERATOR, **values)


class ProjectExportForm(ExportForm):
    with_sources = forms.BooleanField(required=False, label="With the dataset's other languages")


class ExportProject(Tool[Project]):
    slug = "export"
    title = "Export"
    explanation = "The final text, and each round's version."
    form_class = ProjectExportForm

    def run(self, values: dict[str, Any]) -> FileResponse:
        table = table_of(self.row, with_sources=values["with_sources"])
        return download(table, values["format"], self.row.slug)


class DeleteProject(DeletePage[Project]):
    explanation = "Only a project in which nobody has been given work can go. Its dataset stays."

    def remove(self, row: Project) -> None:
        projects.delete_project(OPERATOR, row)


@admin.register(Project)
class ProjectAdmin(EditableAdmin[Project]):
    add_page = CreateProject
    delete_page = DeleteProject
    tools = [ExportProject]
    actions = ["open_rounds", "withdraw"]
    joins = ["organization", "dataset"]
    list_display = ["slug", "name", "organization", link_to("dataset"), "target", "priority"]
    list_filter = [BY_ORGANIZATION, "state", "workflow", "members_may_return"]
    search_fields = ["slug", "name", "target"]
    sortable_by = ["slug", "priority"]
    readonly_fields = [
        "organization",
        "slug",
        "dataset",
        "target",
        "workflow",
        *FIXED_SETTINGS,
        "created_at",
    ]
    fields = [*readonly_fields, *SETTINGS]

    def change(self, row: Project, **changes: Any) -> None:
        projects.change_project(OPERATOR, row, **changes)

    @admin.action(description="Open missing rounds")
    def open_rounds(self, request: HttpRequest, chosen: QuerySet[Project]) -> None:
        count = 0
        for project in chosen:
            with scope_of(project):
                count += open_missing_rounds(project)
        messages.success(request, f"Rounds opened: {count:,}.")

    @admin.action(description="Withdraw all leases")
    def withdraw(self, request: HttpRequest, chosen: QuerySet[Project]) -> None:
        withdraw_leases(request, Assignment.objects.filter(project__in=list(chosen)))
