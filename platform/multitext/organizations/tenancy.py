"""The parts from which every model that belongs to an organization is built."""

from functools import cache
from typing import Any, TypeVar

from django.db import models
from django.db.models.sql import Query

from multitext.organizations.scopes import (
    InScope,
    ScopeError,
    check_in_scope,
    current_organization_id,
)

M = TypeVar("M", bound=models.Model)
Set = TypeVar("Set", contravariant=True)
Get = TypeVar("Get", covariant=True)


class OrganizationKey(models.ForeignKey[Set, Get]):
    """Refuses to store a row outside its scope, or tied to a row of another organization."""

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        organization_id = super().pre_save(model_instance, add)
        check_in_scope(organization_id)
        for related in model_instance._state.fields_cache.values():
            if isinstance(related, TenantModel) and related.organization_id != organization_id:
                raise ScopeError(f"{related._meta.label} {related.pk} is another organization's.")
        return organization_id


@cache
def _scoped_query(model: type[models.Model]) -> Query:
    """Built once, which `InScope` allows: a sync starts twenty queries from it."""
    return models.QuerySet(model).filter(InScope("organization_id")).query


class TenantManager(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        queryset = super().get_queryset()
        queryset.query = _scoped_query(self.model).chain()
        return queryset


class TenantModel(models.Model):
    # No reverse relation, so that no join can start from the unscoped Organization. No index,
    # because a planner without statistics prefers it to the index that a query was written for.
    organization = OrganizationKey(
        "organizations.Organization",
        on_delete=models.CASCADE,
        default=current_organization_id,
        editable=False,
        related_name="+",
        db_index=False,
    )

    objects = TenantManager()

    class Meta:
        abstract = True

    def clean(self) -> None:
        """Load the rows that this one names by id, so that `OrganizationKey` checks them too."""
        for field in self._meta.concrete_fields:
            if field.is_relation and issubclass(field.related_model, TenantModel):  # type: ignore[arg-type]
                getattr(self, field.name, None)
