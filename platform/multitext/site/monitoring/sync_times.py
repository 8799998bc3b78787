"""How long syncs take, over all of a site's web processes.

A sync only adds to a counter in memory. A thread moves the counts to Redis, where every process,
on whichever host, reads the same totals. Without Redis there is one process, and they stay in it.
"""

import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from threading import Lock, Thread
from typing import cast

from django.conf import settings

from multitext.organizations.breaker import RedisDownError
from multitext.site.monitoring.store import redis_client
from multitext.site.serving.cache import breaker
from multitext.site.serving.whole_requests import Message, Receive, Send

BOUNDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.5, 1.0, 2.5, 10.0, float("inf"))
KEY = "multitext:sync-times"
SHARE_SECONDS = 5

_lock = Lock()
_counts: Counter[str] = Counter()
"""By `CLASS BOUND` and `CLASS microseconds`, where the class of status is such as `2xx`."""


class TimedSyncs:
    """ASGI middleware. Its time includes the wait for a thread, but not the client's line."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application
        if settings.REDIS_URL:
            Thread(target=_keep_sharing, name="metrics", daemon=True).start()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        start = time.perf_counter()

        async def timed(message: Message) -> None:
            if message["type"] == "http.response.start":
                observe(message["status"], time.perf_counter() - start)
            await send(message)

        is_sync = scope["path"].split("/")[5:] == ["sync", ""] and scope["method"] == "POST"
        await self.application(scope, receive, timed if is_sync else send)


def observe(status: int, seconds: float) -> None:
    with _lock:
        _counts[f"{status // 100}xx {BOUNDS[bisect_left(BOUNDS, seconds)]}"] += 1
        _counts[f"{status // 100}xx microseconds"] += round(seconds * 1e6)


def totals() -> Counter[str]:
    """Raises `RedisDownError`, since one process's part would be taken for the whole."""
    if not settings.REDIS_URL:
        with _lock:
            return _counts.copy()
    with breaker.trying():
        stored = cast(dict[str, str], redis_client().hgetall(KEY))
    return Counter({name: int(count) for name, count in stored.items()})


def share() -> None:
    """What Redis does not take is kept for the next time."""
    with _lock:
        moving = +_counts
    if not moving:
        return
    with suppress(RedisDownError), breaker.trying(), redis_client().pipeline() as together:
        for name, count in moving.items():
            together.hincrby(KEY, name, count)
        together.execute()
        with _lock:
            _counts.subtract(moving)


def _keep_sharing() -> None:
    while True:
        time.sleep(SHARE_SECONDS)
        share()
