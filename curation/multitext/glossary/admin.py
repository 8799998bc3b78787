from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from multitext.datasets.admin.files import FilesForm, files_in
from multitext.errors import RefusalError
from multitext.glossary.actions.dictionaries import delete_dictionary, import_dictionary
from multitext.glossary.actions.terms import change_term, delete_term, propose_term
from multitext.glossary.forms import LinesField
from multitext.glossary.models import Dictionary, Pattern, Status, Term
from multitext.organizations.admin.base import BaseAdmin, EditableAdmin
from multitext.organizations.admin.display import in_language, link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.organizations.admin.forms import LanguageField, OrganizationField, text_input
from multitext.organizations.admin.tools import AddPage, DeletePage, scope_of
from multitext.organizations.permissions import OPERATOR


class NewTermForm(forms.Form):
    organization = OrganizationField()
    source_language = LanguageField()
    source = forms.CharField(widget=text_input())
    target_language = LanguageField()
    target = forms.CharField(widget=text_input())


class AddTerm(AddPage[Term]):
    title = "Add term"
    form_class = NewTermForm

    def add(self, **values: Any) -> Term:
        with scope_of(values.pop("organization")):
            return propose_term(OPERATOR, **values)[0]


class DeleteTerm(DeletePage[Term]):
    def remove(self, row: Term) -> None:
        delete_term(OPERATOR, row)


class TermForm(forms.ModelForm[Term]):
    class Meta:
        model = Term
        fields = ["source", "target", "note", "discouraged", "status"]
        widgets = {name: text_input() for name in ("source", "target", "note")}

    discouraged = LinesField(required=False, help_text="Translations to avoid, one on each line.")


@admin.register(Term)
class TermAdmin(EditableAdmin[Term]):
    add_page = AddTerm
    delete_page = DeleteTerm
    form = TermForm
    actions = ["approve"]
    joins = ["organization", "dictionary", "proposed_by__user"]
    list_display = ["id", "term", "translation", "status", link_to("dictionary"), "organization"]
    list_filter = [BY_ORGANIZATION, "status"]
    search_fields = ["source", "target"]
    readonly_fields = [
        *("organization", "source_language", "target_language"),
        *("proposed_by", "dictionary", "created_at"),
    ]
    fields = [*TermForm.Meta.fields, *readonly_fields]

    def change(self, row: Term, **changes: Any) -> None:
        change_term(OPERATOR, row, **changes)

    def term(self, row: Term) -> str:
        return in_language(row.source, row.source_language)

    def translation(self, row: Term) -> str:
        return in_language(row.target, row.target_language)

    @admin.action(description="Approve")
    def approve(self, request: HttpRequest, rows: QuerySet[Term]) -> None:
        waiting = rows.exclude(status=Status.APPROVED)
        self.apply(
            request, waiting, lambda row: self.change(row, status=Status.APPROVED), "Approved"
        )


class ImportForm(FilesForm):
    organization = OrganizationField()
    name = forms.CharField(required=False, widget=text_input())
    language = None  # type: ignore[assignment]  # it serves a single file, and these are two

    field_order = ["organization", "name"]


class ImportDictionary(AddPage[Dictionary]):
    title = "Import dictionary"
    form_class = ImportForm

    def add(self, **values: Any) -> Dictionary:
        with scope_of(values["organization"]):
            table = files_in(values).table()
            dictionary = import_dictionary(OPERATOR, table, name=values["name"]).dictionary
        if dictionary is None:
            raise RefusalError("The glossary has all of these entries already.")
        return dictionary


class DeleteDictionary(DeletePage[Dictionary]):
    explanation = "Its entries are deleted for good, except those that have been edited."

    @classmethod
    def applies_to(cls, row: Dictionary) -> bool:
        return row.is_visible

    def remove(self, row: Dictionary) -> None:
        delete_dictionary(OPERATOR, row)


@admin.register(Dictionary)
class DictionaryAdmin(BaseAdmin[Dictionary]):
    add_page = ImportDictionary
    delete_page = DeleteDictionary
    joins = ["organization"]
    list_display = fields = [
        *("name", "organization", "source_language", "target_language"),
        *("entry_count", "is_visible", "created_at"),
    ]
    readonly_fields = fields
    list_filter = [BY_ORGANIZATION, "is_visible"]
    search_fields = ["name"]


@admin.register(Pattern)
class PatternAdmin(BaseAdmin[Pattern]):
    """Shows why a term is found, or is not."""

    joins = ["organization", "term"]
    list_display = ["words", "key", "source_language", link_to("term"), "organization"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["key__exact"]
    search_help_text = "A pattern's whole key"
    fields = ["organization", "term", "source_language", "target_language", "key", "words"]
