"""Get SQLite's one write lock in the first gap that an import leaves.

SQLite asks for it again after ever longer pauses, up to 0.1 s, and so misses most gaps.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction

PAUSE = 3  # milliseconds


@contextmanager
def urgent_transaction() -> Iterator[None]:
    with connection.execute_wrapper(_begin_eagerly), transaction.atomic():
        yield


def _begin_eagerly(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    if sql != "BEGIN IMMEDIATE":
        return execute(sql, *rest)
    [patience] = connection.connection.execute("PRAGMA busy_timeout").fetchone()
    deadline = time.monotonic() + patience / 1000
    connection.connection.execute(f"PRAGMA busy_timeout = {PAUSE}")
    try:
        while True:
            try:
                return execute(sql, *rest)
            except OperationalError as error:
                is_busy = getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not is_busy or time.monotonic() > deadline:
                    raise
    finally:
        connection.connection.execute(f"PRAGMA busy_timeout = {patience}")
