"""Read the database as it stood at one moment, while the site goes on writing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# Not `atomic`, which on SQLite takes the write lock and would stop every translator.
BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ"}


@contextmanager
def snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
