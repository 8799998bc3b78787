"""How much and how often a client may send."""

from typing import Any

from django.core.cache import caches
from rest_framework import exceptions, parsers, status, throttling


class TooLarge(exceptions.APIException):
    status_code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE
    default_code = "too_large"


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError as error:
            raise exceptions.ParseError("The JSON is nested too deeply.") from error


class UserThrottle(throttling.UserRateThrottle):
    """Counts in each process's own memory, so that no sync waits for Redis."""

    cache = caches["local"]
