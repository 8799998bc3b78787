"""Redis as a cache, with the process's own memory in its place for as long as it is down.

Sign-in limits are counted here. Without Redis they must neither shut everyone out nor vanish.
"""

from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache

from multitext.organizations.breaker import Breaker, RedisDownError

breaker = Breaker()


def _or_in_memory(name: str) -> Callable[..., Any]:
    def call(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            with breaker.trying():
                return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisDownError:
            return getattr(caches["local"], name)(*args, **kwargs)

    return call


class RedisOrMemoryCache(RedisCache):
    add = _or_in_memory("add")
    clear = _or_in_memory("clear")
    delete = _or_in_memory("delete")
    delete_many = _or_in_memory("delete_many")
    get = _or_in_memory("get")
    get_many = _or_in_memory("get_many")
    has_key = _or_in_memory("has_key")
    incr = _or_in_memory("incr")
    set = _or_in_memory("set")
    set_many = _or_in_memory("set_many")
    touch = _or_in_memory("touch")
