"""How much and how often a client may send."""

import re
from io import BytesIO
from itertools import islice
from threading import Lock
from typing import IO, Any

from django.core.cache import caches
from rest_framework import exceptions, parsers, status, throttling
from rest_framework.request import Request

MAX_VALUES = 50_000
"""In a JSON request, names included. In memory `[]` is 25 times larger, so bytes are no limit."""
VALUE = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[\[{]|[^\s"\[\]{},:]+', re.DOTALL)


class TooLarge(exceptions.APIException):
    status_code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE
    default_code = "too_large"


class JSONParser(parsers.JSONParser):
    """Reads UTF-8, as JSON must be, whatever charset the request names."""

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Any:
        body = stream.read()
        if len(body) > MAX_VALUES and any(islice(VALUE.finditer(body), MAX_VALUES, None)):
            raise TooLarge(f"A request holds at most {MAX_VALUES:,} values. Send fewer at once.")
        try:
            return super().parse(BytesIO(body), parser_context={"encoding": "utf-8"})
        except RecursionError as error:
            raise exceptions.ParseError("The JSON is nested too deeply.") from error


class UserThrottle(throttling.UserRateThrottle):
    """Counts in each process's own memory, so that no sync waits for Redis.

    A period starts with its first request. DRF would copy the times of all of them for each one.
    """

    lock = Lock()
    num_requests: int
    duration: int

    def allow_request(self, request: Request, view: Any) -> bool:
        cache, key = caches["local"], str(self.get_cache_key(request, view))
        with self.lock:
            now = self.timer()
            ends, count = cache.get(key, (now + self.duration, 0))
            self.seconds_left: float = ends - now
            cache.set(key, (ends, count + 1), self.seconds_left)
        return bool(count < self.num_requests)

    def wait(self) -> float:
        return self.seconds_left
