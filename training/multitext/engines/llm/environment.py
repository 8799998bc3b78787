"""The gateway of `multitext model`: variables say where to send, and a file keeps the answers."""

import os
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click
from platformdirs import user_state_path

from multitext.engines.llm.answers import Answer
from multitext.engines.llm.destinations import DEFAULT_CONCURRENCY, DEFAULT_PER_MINUTE, Destination
from multitext.engines.llm.gateways import Gateway, check_budget, through
from multitext.engines.llm.settings import PromptSettings
from multitext.errors import RefusalError

PREFIX = "MULTITEXT_LLM_"
SCHEMA = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS answers (checksum TEXT PRIMARY KEY, outcome TEXT, text TEXT);
"""


class LocalGateway(Gateway):
    """Its budget and its rate hold for as long as it lasts, which is one command."""

    def __init__(self, destination: Destination, budget: int, store: sqlite3.Connection) -> None:
        self.destination, self.left, self.store = destination, budget, store
        self.next_turn = time.monotonic()

    def require(self, requests: int) -> None:
        remedy = f"{PREFIX}MAX_REQUESTS sets another."
        check_budget(requests, self.left, "The budget is too small.", remedy)

    def take_turn(self) -> float:
        self.require(1)
        now = time.monotonic()
        if now < self.next_turn:
            return self.next_turn - now
        self.left -= 1
        self.next_turn = now + 60 / self.destination.per_minute
        return 0

    def answers(self, checksums: Collection[str]) -> dict[str, Answer]:
        query = "SELECT outcome, text FROM answers WHERE checksum = ?"
        rows = ((each, self.store.execute(query, [each]).fetchone()) for each in checksums)
        return {checksum: Answer(*row) for checksum, row in rows if row}

    def keep(self, checksum: str, answer: Answer) -> None:
        self.store.execute("REPLACE INTO answers VALUES (?, ?, ?)", [checksum, *answer])

    def say(self, message: str) -> None:
        click.echo(message, err=True)


@contextmanager
def from_environment() -> Iterator[None]:
    """The variables are read only if an engine in this block needs them."""

    def opener(settings: PromptSettings) -> Gateway:
        destination, budget = _destination(), _number("MAX_REQUESTS", settings.max_requests)
        return LocalGateway(destination, budget, stack.enter_context(closing(_store())))

    with ExitStack() as stack, through(opener):
        yield


def _destination() -> Destination:
    if missing := [PREFIX + name for name in ("URL", "MODEL") if not _text(name)]:
        raise RefusalError(f"Set {' and '.join(missing)}, to say which LLM gets the text.")
    return Destination(
        _text("PROTOCOL") or "openai",
        _text("URL"),
        _text("MODEL"),
        _text("KEY"),
        _number("PER_MINUTE", DEFAULT_PER_MINUTE),
        _number("CONCURRENCY", DEFAULT_CONCURRENCY),
    )


def _store() -> sqlite3.Connection:
    path = Path(_text("ANSWERS") or user_state_path("multitext") / "answers.sqlite3")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        store = sqlite3.connect(path, isolation_level=None)
        store.executescript(SCHEMA)
    except sqlite3.Error as error:
        raise RefusalError(f"{path} cannot keep the answers: {error}") from error
    return store


def _text(name: str) -> str:
    return os.environ.get(PREFIX + name, "").strip()


def _number(name: str, default: int) -> int:
    try:
        return int(_text(name) or default)
    except ValueError:
        raise RefusalError(f"{PREFIX}{name} must be a whole number.") from None
