"""The steps of a restore for which each database has its own SQL."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from multitext.site.data.schema import Model

FOREIGN_KEYS = """
    SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid)
    FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])
"""


def drop(models: Sequence[Model]) -> None:
    with connection.schema_editor() as editor:
        for model in models:
            table = editor.quote_name(model._meta.db_table)
            editor.execute(editor.sql_delete_table % {"table": table})
    if models:
        MigrationRecorder(connection).flush()


@contextmanager
def loading(models: Sequence[Model]) -> Iterator[None]:
    """Inside, rows may come in any order. Their references are checked at the end, all at once."""
    with connection.cursor() as cursor:
        keys = []
        if connection.vendor == "postgresql":
            cursor.execute(FOREIGN_KEYS, [[model._meta.db_table for model in models]])
            keys = cursor.fetchall()
        for table, name, _ in keys:
            cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        yield
        for table, name, definition in keys:
            cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def skip_ids(model: Model, up_to: int) -> None:
    table = model._meta.db_table
    last = model._base_manager.order_by("-pk").values_list("pk", flat=True).first()
    arguments = [table, max(up_to, last or 0)]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", arguments)
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", arguments)


def gather_statistics() -> None:
    """Without them, PostgreSQL would plan the first minute's queries for empty tables."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
