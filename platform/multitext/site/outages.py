"""Tell a fault that passes, which gets 503, from a bug, which gets 500."""

import errno
import sqlite3
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.defaults import server_error as error_page

RETRY_SECONDS = 10
SQLITE_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}
# A lost connection, a deadlock, lack of disk, memory or connections, a shutdown, a failing disk.
POSTGRESQL_CLASSES = ("08", "40", "53", "57", "58")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also sees what middleware raises. It reads no table."""
    if not is_outage(sys.exception()):
        return error_page(request)
    detail = "The server cannot reach its database, or its disk is full. Try again shortly."
    is_call = request.path.startswith("/api/")
    response = JsonResponse({"detail": detail}) if is_call else error_page(request)
    response.status_code = 503
    response["Retry-After"] = RETRY_SECONDS
    return response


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
