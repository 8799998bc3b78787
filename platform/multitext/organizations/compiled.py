"""Queries whose SQL is built once, because building a short one takes longer than running it."""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models import QuerySet

from multitext.organizations.scopes import (
    all_organizations,
    check_in_scope,
    current_organization_id,
    scope,
)

P = ParamSpec("P")
Row = TypeVar("Row")

SHAPES = 64


def compiled(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turn a function that gives a queryset into one that gives its rows, in the present scope.

    Positional arguments shape the SQL, which is kept for each of their values. Keyword arguments
    may only be compared with: numbers, texts, times, or lists of those. A list of several is a
    batch, which is worth its own SQL.
    """
    make: Callable[..., QuerySet[Any, Row]] = build

    @lru_cache(maxsize=SHAPES)
    def statement(is_scoped: bool, shape: tuple[object, ...], *names: str) -> "_Statement":
        with scope(_ORGANIZATION) if is_scoped else all_organizations():
            return _Statement(make(*shape, **{name: _Slot(name) for name in names}))

    @wraps(build)
    def run(*shape: P.args, **values: P.kwargs) -> list[Row]:
        lists = {name: value for name, value in values.items() if isinstance(value, list)}
        if any(len(value) != 1 for value in lists.values()):
            return list(build(*shape, **values))
        organization_id = current_organization_id()
        check_in_scope(organization_id or 0)  # no scope at all is not the whole site's
        found = statement(bool(organization_id), shape, *map(str, values))
        return found.rows({**values, **{name: value for name, [value] in lists.items()}})

    return run


class _Slot(models.Expression):
    def __init__(self, name: str) -> None:
        super().__init__(output_field=models.Field())
        self.name = name

    def as_sql(self, *args: Any, **kwargs: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _AnyId(int):
    """Found again among the parameters by its identity."""


_ORGANIZATION = _AnyId()


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self._queryset = queryset
        self._compiler = queryset.query.chain().get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = self._compiler.as_sql()

    def rows(self, values: dict[str, Any]) -> list[Any]:
        """Django still runs it and makes the rows. Threads share it, so each has copies."""
        params = [_filled(each, values) for each in self._params]
        compiler: Any = copy(self._compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self._sql, params)
        queryset: Any = self._queryset.all()
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)


def _filled(param: object, values: dict[str, Any]) -> object:
    if param is _ORGANIZATION:
        return current_organization_id()
    if not isinstance(param, _Slot):
        return param
    value = values[param.name]
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
