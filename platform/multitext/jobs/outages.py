"""Tell a fault that passes, such as a full disk or a database that restarts, from a bug."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError

SQLITE_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}
# A lost connection, a deadlock, lack of disk, memory or connections, a shutdown, a failing disk.
POSTGRESQL_CLASSES = ("08", "40", "53", "57", "58")


def is_outage(error: BaseException | None) -> bool:
    """Cleaning up after an outage often fails too, so the errors before this one count."""
    return error is not None and (_passes(error) or is_outage(error.__context__))


def _passes(error: BaseException) -> bool:
    match error, error.__cause__:
        case OSError(errno=errno.ENOSPC | errno.EDQUOT), _:
            return True
        case OperationalError(), sqlite3.Error(sqlite_errorcode=code):
            return code & 0xFF in SQLITE_CODES
        case OperationalError(), cause:
            state = getattr(cause, "sqlstate", None)  # none if the server never answered
            return state is None or state.startswith(POSTGRESQL_CLASSES)
    return isinstance(error, InterfaceError)
