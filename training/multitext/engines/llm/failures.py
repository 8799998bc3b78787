"""Tell a failure that may pass from one that will not, in words that never hold the key."""

from collections.abc import Mapping
from http import HTTPStatus
from textwrap import shorten
from typing import Protocol

import msgspec

from multitext.engines.llm.answers import Answer, Outcome
from multitext.engines.llm.replies import Fault, FaultReply
from multitext.errors import RefusalError
from multitext.languages.wording import worded

PASSING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS)
FILTERED = ("content_filter", "content_policy_violation", "invalid_prompt")
KEY_PIECE = 4


class Response(Protocol):
    status_code: int
    headers: Mapping[str, str]
    content: bytes


class PassingError(Exception):
    def __init__(self, cause: str, wait: int | None = None) -> None:
        super().__init__(cause)
        self.wait = wait
        """The seconds that the server asks for."""


def answer_to_failure(response: Response, key: str) -> Answer:
    """Only a filter's verdict on this one sentence is an answer. All else is raised."""
    status, fault = response.status_code, _fault(response)
    if fault.code in FILTERED:
        return Answer(Outcome.REFUSED)
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        raise RefusalError(worded("The LLM did not accept the key (HTTP {status}).", status=status))
    if status < HTTPStatus.BAD_REQUEST:
        raise RefusalError(
            worded(
                "The LLM's address redirects (HTTP {status}), which is not followed.", status=status
            )
        )
    cause = worded(
        "The LLM answered HTTP {status}. {cause}", status=status, cause=_without(key, fault.message)
    ).strip()
    if status in PASSING or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        wait = response.headers.get("retry-after", "")
        raise PassingError(cause, int(wait) if wait.isdecimal() and len(wait) < 10 else None)
    raise RefusalError(cause)


def _fault(response: Response) -> Fault:
    try:
        return msgspec.json.decode(response.content, type=FaultReply).error
    except (msgspec.DecodeError, UnicodeDecodeError):
        return Fault()


def _without(key: str, message: str) -> str:
    """Servers quote a key whole, or its two ends around a mask."""
    ends = {key[:KEY_PIECE], key[-KEY_PIECE:]} - {""}
    words = (word for word in message.split() if word.isprintable())
    return shorten(" ".join("…" if any(e in word for e in ends) else word for word in words), 300)
