"""The admin classes on which all others build. None of them saves or deletes a row by itself."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst

from multitext.errors import RefusalError
from multitext.organizations.admin.changelist import BoundedChangeList
from multitext.organizations.admin.display import list_of
from multitext.organizations.admin.forms import text_input
from multitext.organizations.admin.tools import AddPage, DeletePage, M, Tool, scope_of
from multitext.organizations.refusals import REFUSALS, show_refusal

SECRET_FIELDS = frozenset({"digest", "password"})
REFUSAL = "multitext.refusal"


class BaseAdmin(admin.ModelAdmin[M]):
    """Read-only, except through the pages and the actions that a subclass names."""

    add_page: type[AddPage[M]] | None = None
    delete_page: type[DeletePage[M]] | None = None
    tools: Sequence[type[Tool[M]]] = ()
    joins: Sequence[str] = ()
    """The related rows that a list or a page shows."""

    fields: ClassVar[Any]  # Django takes functions here too, which its stubs do not know
    readonly_fields: ClassVar[Any]
    change_form_template = "admin/multitext/change_form.html"
    list_per_page = 50
    ordering = ["-pk"]
    sortable_by = []
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.add_page is not None

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return self.delete_page is not None and (obj is None or self.delete_page.applies_to(obj))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """A filter in the address could spell out a secret, letter by letter."""
        is_open = SECRET_FIELDS.isdisjoint(lookup.split("__"))
        return is_open and super().lookup_allowed(lookup, value, request)

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[M]:
        rows = super().get_queryset(request)
        return rows.select_related(*self.joins) if self.joins else rows

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[BoundedChangeList]:
        return BoundedChangeList

    def get_urls(self) -> list[URLPattern]:
        def route(tool: type[Tool[M]]) -> URLPattern:
            view = self.admin_site.admin_view(tool.as_view(model_admin=self))
            return path(f"<int:object_id>/{tool.slug}/", view, name=self._url_name(tool))

        return [*map(route, self.tools), *super().get_urls()]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if self.add_page is None:
            return super().add_view(request, *args, **kwargs)
        return self.add_page.as_view(model_admin=self)(request)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        if self.delete_page is None:
            raise PermissionDenied
        return self.delete_page.as_view(model_admin=self)(request, object_id=object_id)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if row := context["original"]:
            context["subtitle"] = self.heading(row)
            context["related_lists"] = sorted(self._related_lists(row))
            context["tools"] = [
                (tool.title, reverse(f"admin:{self._url_name(tool)}", args=[row.pk]))
                for tool in self.tools
                if tool.applies_to(row)
            ]
        return super().render_change_form(request, context, *args, **kwargs)

    def heading(self, row: M) -> str:
        return str(row)

    def apply(
        self, request: HttpRequest, rows: Iterable[M], action: Callable[[M], object], done: str
    ) -> None:
        """Call an action on each row, in its organization's scope: on all of them, or on none."""
        rows = list(rows)
        try:
            with transaction.atomic():
                for row in rows:
                    with scope_of(row):
                        action(row)
                    self.log_change(request, row, f"{done}.")
        except REFUSALS as refusal:
            causes = [str(refusal)] if isinstance(refusal, RefusalError) else refusal.messages
            messages.error(request, f"Nothing was changed. {row}: {' '.join(causes)}")
        else:
            noun = self.opts.verbose_name if len(rows) == 1 else self.opts.verbose_name_plural
            messages.success(request, f"{done}: {len(rows):,} {noun}.")

    def _url_name(self, tool: type[Tool[M]]) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{tool.slug}"

    def _related_lists(self, row: M) -> Iterator[tuple[str, str]]:
        """The lists of the rows that point to this one, whichever app they are in."""
        for relation in self.opts.get_fields(include_hidden=True):
            if isinstance(relation, models.ManyToOneRel):
                model = relation.related_model
                if self.admin_site.is_registered(model):
                    url = list_of(model, **{f"{relation.field.name}__id__exact": row.pk})
                    yield str(capfirst(model._meta.verbose_name_plural)), url


class EditableAdmin(BaseAdmin[M]):
    """Hands the changed fields to an action, and shows its refusal in the form."""

    def change(self, row: M, **changes: Any) -> None:
        raise NotImplementedError

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return True

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "name":
            kwargs["widget"] = text_input()
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: M, form: Any, change: bool) -> None:
        if form.changed_data:
            obj.refresh_from_db()  # the form has changed it, and an action must see what differs
            with scope_of(obj):
                self.change(obj, **{name: form.cleaned_data[name] for name in form.changed_data})

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except REFUSALS as refusal:
            # Django has rolled back. This time, the form fails before anything is saved.
            request.META[REFUSAL] = refusal
            return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form_class = super().get_form(request, *args, **kwargs)
        if refusal := request.META.get(REFUSAL):
            refuse = {"clean": lambda form: show_refusal(form, refusal)}
            return type(form_class.__name__, (form_class,), refuse)
        return form_class


class RowsInline(admin.TabularInline[M, Any]):
    """A read-only table of the rows that belong to a page's row."""

    template = "admin/multitext/rows.html"
    joins: Sequence[str]
    fields: ClassVar[Any]
    ordering = ["pk"]

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[M]:
        return super().get_queryset(request).select_related(*self.joins)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
