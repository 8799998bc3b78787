"""The organization on whose behalf the current code runs.

A tenant model's manager filters by `InScope`, which reads the scope when the SQL is built and not
when the queryset is. So a queryset that outlives its scope, in a class attribute or a streaming
response, raises or sees the new scope. It never answers for the old one.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from enum import Enum
from typing import Any, Literal

from django.core.exceptions import FullResultSet
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.sql.compiler import SQLCompiler


class ScopeError(RuntimeError):
    """Tenant data was touched outside its organization's scope. Always a fault in the code."""


class _Whole(Enum):
    SITE = "site"


_scope: ContextVar[int | Literal[_Whole.SITE] | None] = ContextVar("scope", default=None)


@contextmanager
def _entered(value: int | Literal[_Whole.SITE]) -> Iterator[None]:
    token = _scope.set(value)
    try:
        yield
    finally:
        _scope.reset(token)


def scope(organization_id: int) -> AbstractContextManager[None]:
    """See one organization's data and no other's."""
    if not isinstance(organization_id, int):
        raise ScopeError(f"A scope needs an organization's id, not {organization_id!r}.")
    return _entered(organization_id)


def all_organizations() -> AbstractContextManager[None]:
    """See every organization's data: for signing in, and for operators."""
    return _entered(_Whole.SITE)


def current_organization_id() -> int | None:
    value = _scope.get()
    return value if isinstance(value, int) else None


def check_in_scope(organization_id: int | None) -> None:
    """Raise unless rows of this organization may be written here."""
    if organization_id is None or _scope.get() not in (organization_id, _Whole.SITE):
        raise ScopeError(f"Organization {organization_id} is not in scope.")


class InScope(models.Func):
    """True for the rows whose organization, the one argument, is in scope."""

    output_field = models.BooleanField()

    def as_sql(
        self, compiler: SQLCompiler, connection: BaseDatabaseWrapper, *args: Any, **kwargs: Any
    ) -> tuple[str, tuple[Any, ...]]:
        value = _scope.get()
        if value is None:
            raise ScopeError("This query needs an organization's scope.")
        if value is _Whole.SITE:
            raise FullResultSet
        column, params = compiler.compile(self.get_source_expressions()[0])
        return f"{column} = %s", (*params, value)
