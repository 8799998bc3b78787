"""Leave Redis alone for a moment once it has failed, so that one caller waits for it, not all."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

REST_SECONDS = 3

logger = logging.getLogger(__name__)


class RedisDownError(ConnectionError):
    pass


class Breaker:
    """It needs no lock: a race lets a second caller try, and no more."""

    rests_until = 0.0

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Raise `RedisDownError` if the block fails, or in its place if another has just failed."""
        was_down = bool(self.rests_until)
        if time.monotonic() < self.rests_until:
            raise RedisDownError
        if was_down:
            self._rest()  # the others keep away while this one tries
        try:
            yield
        except (OSError, _redis_error()) as error:
            if not self.rests_until:
                logger.warning("Redis does not answer, so the site goes on without it: %r", error)
            self._rest()
            raise RedisDownError from error
        if was_down:
            self.rests_until = 0.0
            logger.warning("Redis answers again.")

    def _rest(self) -> None:
        self.rests_until = time.monotonic() + REST_SECONDS


def _redis_error() -> type[Exception]:
    from redis import RedisError  # a site without Redis never pays for this import

    return RedisError
