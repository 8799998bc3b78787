from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from redis import Redis


@cache
def redis_client() -> "Redis":
    """For what must come from Redis itself, and not from the cache's stand-in."""
    from redis import Redis  # a site without Redis never pays for this import

    return Redis.from_url(settings.REDIS_URL, decode_responses=True, **settings.REDIS_TIMEOUTS)
