"""Pages that ask for an action's arguments and then call it."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import AdminForm
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.generic import FormView

from multitext.organizations.admin.display import list_of, page_of
from multitext.organizations.models import Organization
from multitext.organizations.refusals import REFUSALS, show_refusal
from multitext.organizations.scopes import scope
from multitext.organizations.tenancy import TenantModel

M = TypeVar("M", bound=Model)


def scope_of(row: Model) -> AbstractContextManager[None]:
    """The scope of the row's organization. A user has none."""
    if isinstance(row, Organization):
        return scope(row.pk)
    return scope(row.organization_id) if isinstance(row, TenantModel) else nullcontext()


class ActionPage(FormView[Any], Generic[M]):
    """Unlike Django's own forms, it opens no transaction: a long action needs many small ones."""

    template_name = "admin/multitext/action.html"
    form_class: type[forms.BaseForm] = forms.Form
    model_admin: admin.ModelAdmin[M] = None  # type: ignore[assignment]  # as_view sets it
    title: ClassVar[str]
    explanation: ClassVar[str] = ""

    def run(self, values: dict[str, Any]) -> HttpResponseBase:
        raise NotImplementedError

    def form_valid(self, form: forms.BaseForm) -> Any:
        try:
            return self.run(form.cleaned_data)
        except REFUSALS as refusal:
            show_refusal(form, refusal)
            return self.form_invalid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        fieldsets: Any = [(None, {"fields": list(context["form"].fields)})]
        return {
            **self.model_admin.admin_site.each_context(self.request),
            **context,
            "title": self.title,
            "opts": self.model_admin.opts,
            "adminform": AdminForm(context["form"], fieldsets, {}),
        }


class AddPage(ActionPage[M]):
    def add(self, **values: Any) -> M:
        raise NotImplementedError

    def run(self, values: dict[str, Any]) -> HttpResponse:
        row = self.add(**values)
        self.model_admin.log_addition(self.request, row, "Added.")
        messages.success(self.request, f"Added the {row._meta.verbose_name} {row}.")
        return redirect(page_of(row))


class Tool(ActionPage[M]):
    """Acts on one row, in its organization's scope. The row's page has a button for it."""

    slug: ClassVar[str]
    row: M

    @classmethod
    def applies_to(cls, row: M) -> bool:
        return True

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        row = self.model_admin.get_object(request, kwargs["object_id"])
        if row is None or not self.applies_to(row):
            raise Http404
        self.row = row
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: forms.BaseForm) -> Any:
        with scope_of(self.row):
            return super().form_valid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(subtitle=str(self.row), back=page_of(self.row), **kwargs)

    def done(self, message: str) -> HttpResponse:
        self.model_admin.log_change(self.request, self.row, message)
        messages.success(self.request, message)
        return redirect(page_of(self.row))

    def reveal(self, secret: str, message: str) -> HttpResponse:
        """Show a secret in the answer itself. A message would be kept in a cookie."""
        self.model_admin.log_change(self.request, self.row, message)
        return self.render_to_response(self.get_context_data(secret=secret))


class DeletePage(Tool[M]):
    """Django's own page would load every dependent row, and a dataset has millions."""

    slug = "delete"
    title = "Delete"

    def remove(self, row: M) -> None:
        raise NotImplementedError

    def run(self, values: dict[str, Any]) -> HttpResponse:
        row, pk = self.row, self.row.pk
        self.remove(row)
        row.pk = pk  # the log needs it, and deleting has cleared it
        self.model_admin.log_deletions(self.request, [row])  # type: ignore[arg-type]
        messages.success(self.request, f"Deleted the {row._meta.verbose_name} {row}.")
        return redirect(list_of(type(row)))
