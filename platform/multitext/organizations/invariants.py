"""What `multitext doctor` checks here."""

from collections.abc import Iterator

from django.apps import apps
from django.db.models import F

from multitext.organizations.tenancy import TenantModel


def rows_stay_in_their_organization() -> Iterator[str]:
    """No row is tied to a row of another organization."""
    for model in (each for each in apps.get_models() if issubclass(each, TenantModel)):
        for field in model._meta.concrete_fields:
            if isinstance(field.related_model, type) and issubclass(
                field.related_model, TenantModel
            ):
                tied = model.objects.filter(**{f"{field.name}__isnull": False})
                crossing = tied.exclude(organization=F(f"{field.name}__organization"))
                for pk in crossing.values_list("pk", flat=True):
                    yield f"{model._meta.label} {pk} has another organization's {field.name}."
