from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables

from multitext.organizations.admin.base import EditableAdmin
from multitext.organizations.admin.forms import OrganizationField
from multitext.organizations.admin.tools import AddPage, DeletePage, Tool
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.outside import actions
from multitext.outside.models import Endpoint

FIXED = ["name", "protocol", "url", "model"]
LIMITS = ["per_minute", "concurrency"]
keeps_the_key_out_of_reports = method_decorator(
    [sensitive_post_parameters("key"), sensitive_variables()], name="dispatch"
)


class KeyForm(forms.Form):
    key = forms.CharField(
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password", "class": "vTextField"}),
        help_text="It is never shown again. Leave it empty for a server that wants none.",
    )


class EndpointForm(KeyForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = forms.fields_for_model(Endpoint, [*FIXED, *LIMITS]) | self.fields


class OfferForm(forms.Form):
    organization = OrganizationField()
    budget = forms.IntegerField(min_value=0, help_text="The requests that it may make, in all.")


@keeps_the_key_out_of_reports
class AddEndpoint(AddPage[Endpoint]):
    title = "Add an endpoint"
    form_class = EndpointForm

    def add(self, **values: Any) -> Endpoint:
        return actions.add_endpoint(OPERATOR, **values)


@keeps_the_key_out_of_reports
class ReplaceKey(Tool[Endpoint]):
    slug = "key"
    title = "Replace the key"
    form_class = KeyForm

    def run(self, values: dict[str, Any]) -> HttpResponse:
        actions.replace_key(OPERATOR, self.row, **values)
        return self.done("Replaced the key." if self.row.sealed_key else "Removed the key.")


class Offer(Tool[Endpoint]):
    slug = "offer"
    title = "Offer to an organization"
    explanation = "Or change its budget. It sends nothing until one of its owners turns this on."
    form_class = OfferForm

    def run(self, values: dict[str, Any]) -> HttpResponse:
        with scope(values["organization"].pk):
            grant = actions.offer(OPERATOR, self.row, values["budget"])
        return self.done(f"{values['organization'].slug} may make {grant.budget:,} requests.")


class RemoveEndpoint(DeletePage[Endpoint]):
    explanation = "Its key is deleted, and the models that use it stop translating."

    def remove(self, row: Endpoint) -> None:
        actions.remove_endpoint(OPERATOR, row)


@admin.register(Endpoint)
class EndpointAdmin(EditableAdmin[Endpoint]):
    add_page = AddEndpoint
    delete_page = RemoveEndpoint
    tools = [Offer, ReplaceKey]
    list_display = [*FIXED, *LIMITS]
    list_filter = ["protocol"]
    search_fields = ["name", "model"]
    fields = [*FIXED, "has_key", *LIMITS]
    readonly_fields = [*FIXED, "has_key"]

    @admin.display(boolean=True)
    def has_key(self, endpoint: Endpoint) -> bool:
        return bool(endpoint.sealed_key)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        return "sealed_key" not in lookup and super().lookup_allowed(lookup, value, request)

    def change(self, row: Endpoint, **changes: Any) -> None:
        actions.set_limits(OPERATOR, row, **changes)
