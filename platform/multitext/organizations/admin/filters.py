"""Filters that never scan the table that they filter."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from multitext.organizations.admin.display import path_of
from multitext.organizations.models import MAX_LEVEL
from multitext.organizations.tenancy import TenantModel

MAX_CHOICES = 20


class NewestFilter(admin.RelatedFieldListFilter):
    """Offers the newest organizations, datasets or projects. An older one's page links here."""

    def field_choices(
        self, field: Any, request: HttpRequest, model_admin: Any
    ) -> list[tuple[Any, Any]]:
        rows = field.related_model._default_manager.order_by("-pk")
        if issubclass(field.related_model, TenantModel):
            rows = rows.select_related("organization")
            if organizations := _ids(request, "organization__id__exact"):
                rows = rows.filter(organization__in=organizations)
        offered = {*rows[:MAX_CHOICES], *rows.filter(pk__in=_ids(request, self.lookup_kwarg))}
        return sorted(((row.pk, path_of(row)) for row in offered), key=lambda choice: choice[1])

    def has_output(self) -> bool:
        """Django ignores the value of a filter that it does not show."""
        return bool(self.lookup_val) or super().has_output()


def _ids(request: HttpRequest, parameter: str) -> list[str]:
    return [each for each in request.GET.getlist(parameter) if each.isdecimal() and len(each) < 19]


BY_ORGANIZATION = ("organization", NewestFilter)


class LevelFilter(admin.SimpleListFilter):
    """Django's filter for a number reads the whole table to find its four values."""

    title = "verifier level"
    parameter_name = "verifier_level"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(level), str(level)) for level in range(MAX_LEVEL + 1)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() not in dict(self.lookup_choices):
            return queryset
        return queryset.filter(**{self.parameter_name: self.value()})
