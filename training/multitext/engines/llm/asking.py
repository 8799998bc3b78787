"""Send prompts side by side, within the rate and the budget, and keep each answer as it comes."""

import random
import time
from collections import Counter, deque
from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from contextvars import copy_context

from multitext.engines.llm.answers import Answer
from multitext.engines.llm.clients import Client
from multitext.engines.llm.failures import PassingError
from multitext.engines.llm.gateways import Gateway
from multitext.engines.llm.prompts import Prompt
from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded

FIRST_WAIT, LONGEST_WAIT, LONGEST_ASKED_WAIT = 1.0, 60, 600
SECONDS_BETWEEN_CHECKS, SECONDS_BETWEEN_REPORTS = 5, 30


class Asking:
    """Threads only make requests. The calling thread alone decides, counts and stores."""

    def __init__(
        self, client: Client, gateway: Gateway, prompts: Mapping[str, Prompt], retries: int
    ) -> None:
        self.client, self.gateway, self.prompts, self.retries = client, gateway, prompts, retries
        self.waiting = deque(prompts)
        self.under_way: dict[Future[Answer], str] = {}
        self.answers: dict[str, Answer] = {}
        self.failures = Counter[str]()
        self.requests = 0
        self.room = 1
        """One at a time until an answer comes, so that a fault or a full server costs little."""
        self.paused_until = self.reported_at = time.monotonic()

    def run(self) -> None:
        with ThreadPoolExecutor(self.gateway.destination.concurrency) as pool:
            try:
                while self.waiting or self.under_way:
                    self._receive(seconds=self._send(pool))
            finally:
                # Whatever stops the run, these are paid for.
                for future in as_completed(self.under_way):
                    if not future.exception():
                        self._keep(self.under_way[future], future.result())

    def _send(self, pool: ThreadPoolExecutor) -> float | None:
        """Send what may go now. Return the seconds until more may, unless it takes an answer."""
        while self.waiting and len(self.under_way) < self.room:
            if (paused := self.paused_until - time.monotonic()) > 0:
                self.gateway.require(1)  # a run that may not go on need not sit out the pause
                return min(paused, SECONDS_BETWEEN_CHECKS)
            if seconds := self.gateway.take_turn():
                return seconds
            checksum = self.waiting.popleft()
            # The context holds the language in which a failure is worded.
            asked = pool.submit(copy_context().run, self.client.ask, self.prompts[checksum])
            self.under_way[asked] = checksum
            self.requests += 1
        return None

    def _receive(self, seconds: float | None) -> None:
        if not self.under_way:
            time.sleep(seconds or 0)
        for future in wait(self.under_way, seconds, FIRST_COMPLETED).done:
            checksum = self.under_way.pop(future)
            try:
                self._keep(checksum, future.result())
            except PassingError as error:
                self._try_later(checksum, error)

    def _keep(self, checksum: str, answer: Answer) -> None:
        self.gateway.keep(checksum, answer)
        self.answers[checksum] = answer
        self.room = self.gateway.destination.concurrency
        if time.monotonic() > self.reported_at + SECONDS_BETWEEN_REPORTS:
            self.reported_at = time.monotonic()
            self.gateway.say(
                worded(
                    "{answers} of {total} are answered.",
                    answers=grouped(len(self.answers)),
                    total=grouped(len(self.prompts)),
                )
            )

    def _try_later(self, checksum: str, error: PassingError) -> None:
        """All requests wait, since the others would meet the same server."""
        self.failures[checksum] += 1
        tries = self.failures[checksum]
        backoff = min(FIRST_WAIT * 2 ** (tries - 1), LONGEST_WAIT) * random.uniform(0.75, 1)  # noqa: S311
        seconds = backoff if error.wait is None else error.wait
        if tries > self.retries or seconds > LONGEST_ASKED_WAIT:
            raise RefusalError(
                worded(
                    "{error} That was try {tries} for one sentence. Resume later: the answers so "
                    "far are kept, and are not paid for again.",
                    error=error,
                    tries=tries,
                )
            ) from None
        self.paused_until = max(self.paused_until, time.monotonic() + seconds)
        self.room = 1
        self.waiting.appendleft(checksum)
