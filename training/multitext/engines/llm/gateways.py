"""The only way out. Whoever runs the engine opens one: without it, nothing can be sent."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from multitext.engines.llm.answers import Answer
from multitext.engines.llm.destinations import Destination
from multitext.engines.llm.settings import PromptSettings
from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded, worded_plural


class Gateway(ABC):
    """Knows where to send, what may be spent, and what was paid for. One thread calls it."""

    destination: Destination

    @abstractmethod
    def require(self, requests: int) -> None:
        """Refuse unless so many more requests may be sent."""

    @abstractmethod
    def take_turn(self) -> float:
        """Count a request and return 0, or return the seconds to wait first. It may refuse."""

    @abstractmethod
    def answers(self, checksums: Collection[str]) -> dict[str, Answer]:
        """Those that are stored, by the checksums of their prompts."""

    @abstractmethod
    def keep(self, checksum: str, answer: Answer) -> None:
        """Store it so that it outlasts the process."""

    @abstractmethod
    def say(self, message: str) -> None: ...


Opener = Callable[[PromptSettings], Gateway]
_opener: ContextVar[Opener | None] = ContextVar("opener", default=None)


@contextmanager
def through(opener: Opener) -> Iterator[None]:
    """Engines that are trained or loaded in this block get their gateway from `opener`."""
    token = _opener.set(opener)
    try:
        yield
    finally:
        _opener.reset(token)


def open_gateway(settings: PromptSettings) -> Gateway:
    if opener := _opener.get():
        return opener(settings)
    raise RefusalError(
        worded("This model sends text to an outside system, which is not allowed here.")
    )


def check_budget(needed: int, left: int, fault: str, remedy: str) -> None:
    """`fault` is a sentence that says which budget is too small."""
    if needed > max(left, 0):
        figures = worded_plural(
            "It has {count} request left, and this needs {needed} more.",
            "It has {count} requests left, and this needs {needed} more.",
            max(left, 0),
            needed=grouped(needed),
        )
        kept = worded("The answers so far are kept, and are not paid for again.")
        raise RefusalError(f"{fault} {figures} {remedy} {kept}")
