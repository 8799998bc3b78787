from typing import Any

from django.contrib import admin

from multitext.conventions.actions import reset_conventions, set_conventions
from multitext.conventions.models import Orthography
from multitext.organizations.admin.base import EditableAdmin
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.organizations.admin.tools import DeletePage
from multitext.organizations.permissions import OPERATOR


class Reset(DeletePage[Orthography]):
    explanation = "The organization gets the language's default checks and palette again."

    def remove(self, row: Orthography) -> None:
        reset_conventions(OPERATOR, row.language)


@admin.register(Orthography)
class OrthographyAdmin(EditableAdmin[Orthography]):
    """Coordinators add these on their organization's Writing rules page."""

    delete_page = Reset
    joins = ["organization"]
    list_display = ["language", "organization"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["language"]
    readonly_fields = ["organization", "language"]
    fields = [*readonly_fields, "edits"]

    def change(self, row: Orthography, **changes: Any) -> None:
        set_conventions(OPERATOR, row.language, changes["edits"] or {})
