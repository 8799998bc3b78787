"""The database's tables as its migrations have left them, which may be older than the code."""

from collections.abc import Collection, Iterable

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from multitext.errors import RefusalError

Migration = tuple[str, str]
Model = type[models.Model]


def applied_migrations() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def require_known(migrations: Iterable[Migration], loader: MigrationLoader) -> None:
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise RefusalError(
            f"A newer multitext wrote this data (it has the migration {'.'.join(unknown[0])}). "
            "Upgrade first."
        )


def models_after(migrations: Collection[Migration]) -> list[Model]:
    """One for each table. Their managers know no scope."""
    loader = MigrationLoader(None)
    require_known(migrations, loader)
    found = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return [model for model in found if not model._meta.proxy]


def stored_files(among: Iterable[Model]) -> set[str]:
    """The names, in the storage, of the files that rows refer to."""
    return {
        name
        for model in among
        for field in model._meta.concrete_fields
        if isinstance(field, models.FileField)
        for name in model._base_manager.values_list(field.attname, flat=True)
        if name
    }
