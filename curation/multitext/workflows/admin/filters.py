from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from multitext.organizations.admin.filters import LevelFilter, NewestFilter
from multitext.workflows.models import LEASED, WAITING, Assignment

BY_PROJECT = ("project", NewestFilter)
BY_ASSIGNMENTS_PROJECT = ("assignment__project", NewestFilter)


class RoundFilter(LevelFilter):
    title = parameter_name = "round"


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"
    conditions = {
        "waiting": WAITING,
        "leased": LEASED,
        "closed": Q(closed_at__isnull=False, is_final=False),
        "final": Q(is_final=True),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(state, state) for state in self.conditions]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Assignment]:
        return queryset.filter(self.conditions.get(self.value() or "", Q()))
