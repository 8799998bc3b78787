"""What an archive holds. The app registry says so, which includes a new model by itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db import models

from multitext.accounts.models import User
from multitext.jobs.models import Job
from multitext.organizations.admin.base import SECRET_FIELDS
from multitext.organizations.models import Member, Organization
from multitext.organizations.scopes import InScope
from multitext.organizations.tenancy import TenantModel

BATCH_SIZE = 1000
USER_FIELDS = ("id", "username", "name", "email")
"""The rest of an account is the site's, not the organization's."""


@dataclass(frozen=True)
class Table:
    rows: "models.QuerySet[Any]"
    fields: "list[models.Field[Any, Any]]"

    @property
    def path(self) -> str:
        return f"tables/{self.rows.model._meta.label_lower}.jsonl"

    def batches(self) -> Iterator[list[dict[str, Any]]]:
        """Each is a query of its own, so that no transaction or cursor stays open."""
        key = self.rows.model._meta.pk.attname
        rows = self.rows.order_by(key).values(*(field.attname for field in self.fields))
        batch = list(rows[:BATCH_SIZE])
        while batch:
            yield batch
            batch = list(rows.filter(pk__gt=batch[-1][key])[:BATCH_SIZE])

    def file_columns(self) -> list[str]:
        """A job's file is a passing download made from the rest, such as an earlier archive."""
        stored = [field.attname for field in self.fields if isinstance(field, models.FileField)]
        return [] if self.rows.model is Job else stored


def tables() -> list[Table]:
    """Those of the organization in scope."""
    users = User.objects.filter(pk__in=Member.objects.values("user"))
    return [
        _whole(Organization.objects.filter(InScope("pk"))),
        Table(users, [each for each in User._meta.concrete_fields if each.name in USER_FIELDS]),
        *(
            _whole(model.objects.all())
            for model in apps.get_models()
            if issubclass(model, TenantModel)
        ),
    ]


def _whole(rows: "models.QuerySet[Any]") -> Table:
    left_out = {*SECRET_FIELDS, "organization"}
    return Table(
        rows, [each for each in rows.model._meta.concrete_fields if each.name not in left_out]
    )
