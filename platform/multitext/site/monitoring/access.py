"""A log line for each request, at level INFO."""

import logging
import time
from http import HTTPMethod

from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase

from multitext.web.middleware import Handler

logger = logging.getLogger("multitext.requests")


def log_requests(get_response: Handler) -> Handler:
    if not logger.isEnabledFor(logging.INFO):
        raise MiddlewareNotUsed

    def answer(request: HttpRequest) -> HttpResponseBase:
        start = time.perf_counter()
        response = get_response(request)
        facts = {
            "method": request.method if request.method in HTTPMethod.__members__ else None,
            "status": response.status_code,
            "milliseconds": round((time.perf_counter() - start) * 1000, 1),
        }
        logger.info("Answered a request.", extra={"request": request, "facts": facts})
        return response

    return answer
