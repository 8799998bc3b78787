"""An outage gets 503, and a bug gets 500."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.defaults import server_error as error_page

from multitext.jobs.outages import is_outage

RETRY_SECONDS = 10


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
