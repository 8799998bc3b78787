from typing import Any

from django import forms
from django.contrib import admin
from django.http import FileResponse, HttpResponse
from django.utils.html import format_html_join

from multitext.datasets import actions, queries
from multitext.datasets.admin.files import ExportForm, FilesForm, files_in
from multitext.datasets.downloads import download
from multitext.datasets.models import Dataset, Text
from multitext.organizations.admin.base import EditableAdmin
from multitext.organizations.admin.display import link, list_of
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.organizations.admin.forms import OrganizationField, text_input
from multitext.organizations.admin.tools import AddPage, DeletePage, Tool, scope_of
from multitext.organizations.permissions import OPERATOR


class ImportForm(FilesForm):
    organization = OrganizationField()
    slug = forms.SlugField(help_text="Names it in addresses and commands.")
    name = forms.CharField(required=False, widget=text_input())

    field_order = ["organization", "slug", "name"]


class ImportDataset(AddPage[Dataset]):
    title = "Import dataset"
    form_class = ImportForm

    def add(self, **values: Any) -> Dataset:
        with scope_of(values["organization"]):
            files, slug, name = files_in(values), values["slug"], values["name"]
            return actions.import_dataset(
                OPERATOR, slug, files.table(), name=name, provenance=files.provenance
            )


class DatasetTool(Tool[Dataset]):
    @classmethod
    def applies_to(cls, row: Dataset) -> bool:
        """A hidden dataset is being imported or erased, or is a version's shelf."""
        return row.is_visible


class AddLanguages(DatasetTool):
    slug = "languages"
    title = "Add languages"
    explanation = "Each file must have a line for every segment of the dataset."
    form_class = FilesForm

    def run(self, values: dict[str, Any]) -> HttpResponse:
        files = files_in(values)
        table = files.table()
        actions.add_languages(OPERATOR, self.row, table, provenance=files.provenance)
        return self.done(f"Added {', '.join(table.columns)}.")


class ExportDataset(DatasetTool):
    slug = "export"
    title = "Export"
    form_class = ExportForm

    def run(self, values: dict[str, Any]) -> FileResponse:
        return download(queries.table_of(self.row), values["format"], self.row.slug)


class DeleteDataset(DeletePage[Dataset], DatasetTool):
    explanation = "All its texts are deleted for good. A dataset that a project uses must stay."

    def remove(self, row: Dataset) -> None:
        actions.delete_dataset(OPERATOR, row)


@admin.register(Dataset)
class DatasetAdmin(EditableAdmin[Dataset]):
    add_page = ImportDataset
    delete_page = DeleteDataset
    tools = [AddLanguages, ExportDataset]
    joins = ["organization"]
    list_display = ["slug", "name", "organization", "segment_count", "is_visible", "created_at"]
    list_filter = [BY_ORGANIZATION, "is_visible"]
    search_fields = ["slug", "name"]
    readonly_fields = [
        *("organization", "slug", "version", "segment_count", "texts"),
        *("provenance", "is_visible", "created_at"),
    ]
    fields = ["name", "is_evaluation", *readonly_fields]

    def change(self, row: Dataset, **changes: Any) -> None:
        actions.change_dataset(OPERATOR, row, **changes)

    @admin.display(description="texts by language")
    def texts(self, dataset: Dataset) -> str:
        links = (
            [link(list_of(Text, column__id__exact=column.pk), column.language)]
            for column in queries.columns_of(dataset)
        )
        return format_html_join(", ", "{}", links)
