"""Bring the database up to date, once, however many commands start at the same time."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import pre_migrate
from filelock import FileLock

from multitext.site.backups.automatic import UPGRADE, is_automatic, keep_backup
from multitext.site.collector import collecting_often
from multitext.site.data.schema import applied_migrations, require_known

MIGRATION_LOCK = 0x6D756C7469  # any number that no other program locks


def migrate(*, back_up: bool = True) -> None:
    with schema_lock():
        executor = MigrationExecutor(connection)
        require_known(executor.loader.applied_migrations, executor.loader)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if back_up:
                _back_up()
            sys.stderr.write("Preparing the database.\n")
            with collecting_often():
                call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def backing_up_first() -> Iterator[None]:
    """For Django's `migrate`. One with nothing to do must not push an earlier backup out."""

    def back_up_if_due(plan: Sequence[object], **kwargs: object) -> None:
        if plan:
            _back_up()

    any_app = apps.get_app_config("accounts")  # the signal is sent for each
    pre_migrate.connect(back_up_if_due, any_app)
    try:
        yield
    finally:
        pre_migrate.disconnect(back_up_if_due, any_app)


def _back_up() -> None:
    if is_automatic() and applied_migrations():
        sys.stderr.write(f"The data as it was is kept in {keep_backup(UPGRADE)}\n")


@contextmanager
def schema_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.HOME / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
