from typing import Any

from django import forms
from django.contrib import admin

from multitext.organizations.actions.organizations import change_organization, create_organization
from multitext.organizations.admin.base import EditableAdmin
from multitext.organizations.admin.forms import text_input
from multitext.organizations.admin.tools import AddPage
from multitext.organizations.models import Organization
from multitext.organizations.permissions import OPERATOR


class OrganizationForm(forms.ModelForm[Organization]):
    class Meta:
        model = Organization
        fields = ["slug", "name", "time_zone"]
        widgets = {"name": text_input()}
        help_texts = {"slug": "Names it in addresses and commands. It cannot be changed later."}


class AddOrganization(AddPage[Organization]):
    title = "Add organization"
    form_class = OrganizationForm

    def add(self, **values: Any) -> Organization:
        return create_organization(**values)


@admin.register(Organization)
class OrganizationAdmin(EditableAdmin[Organization]):
    add_page = AddOrganization
    list_display = ["slug", "name", "time_zone", "created_at"]
    list_filter = ["created_at"]
    search_fields = ["slug", "name"]
    ordering = ["slug"]
    fields = ["slug", "name", "time_zone", "created_at"]
    readonly_fields = ["slug", "created_at"]

    def change(self, row: Organization, **changes: Any) -> None:
        change_organization(OPERATOR, row, **changes)
