"""Log lines that hold what the code says, and nothing that a user or a request has said.

No list of secrets could be complete, so a line is built only from what is known to be safe.
"""

import json
import logging
import logging.config
import re
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from numbers import Number
from pathlib import PurePath
from typing import Any

HIDDEN = "…"
CODES = ("errno", "smtp_code", "sqlstate", "sqlite_errorname")
CODE_NAME = re.compile(r"multitext(\.\w+)+")
# A message without arguments may have been put together beforehand. These loggers' never are.
FIXED_WORDS = ("multitext.", "uvicorn.error", "channels_redis.", "celery.beat", "celery.worker")

logger = logging.getLogger(__name__)


def configure(config: dict[str, Any]) -> None:
    """Django's `LOGGING_CONFIG`. It also claims what Python would print past the formatter."""
    logging.config.dictConfig(config)
    if config["handlers"]["stderr"]["formatter"] == "json":
        logging.captureWarnings(True)
        logging.raiseExceptions = False  # or a line that cannot be formatted is printed whole
        sys.excepthook = lambda _type, error, _frames: _uncaught(error)
        threading.excepthook = lambda failure: _uncaught(failure.exc_value)


def _uncaught(error: BaseException | None) -> None:
    logger.critical("Nothing caught this error.", exc_info=error)


class JSONFormatter(logging.Formatter):
    """One object a line. An exception shows its type, its code and its frames, not its message."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat("T", "milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "at": f"{record.module}:{record.lineno}",
            "message": _message(record),
            **_facts(record),
        }
        if record.exc_info and record.exc_info[1]:
            line["errors"] = [_described(each) for each in _chain(record.exc_info[1])]
        return json.dumps(line, ensure_ascii=False)


class TextFormatter(logging.Formatter):
    """For a terminal. `details` adds exceptions' messages and values, but never a path."""

    def __init__(self, *, details: bool = False) -> None:
        super().__init__()
        self.details = details

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        is_private = hasattr(record, "request") or (not self.details and (error or record.args))
        message = _message(record) if is_private else record.getMessage()
        start = f"{self.formatTime(record)} {record.levelname} {record.name}"
        line = f"{start}: {message}{_listed(_facts(record))}"
        if error is None:
            return line
        told = traceback.format_exception(error) if self.details else _bare_traceback(error)
        return f"{line}\n{''.join(told)}".rstrip()


def route_of(request: object) -> str | None:
    """The pattern that a request's path matched, such as `join/<str:secret>/`."""
    return getattr(getattr(request, "resolver_match", None), "route", None)


def _facts(record: logging.LogRecord) -> dict[str, object]:
    facts = {
        "route": route_of(getattr(record, "request", None)),
        "status": getattr(record, "status_code", None),
        **getattr(record, "facts", {}),
    }
    return {name: value for name, value in facts.items() if value is not None}


def _message(record: logging.LogRecord) -> str:
    if not isinstance(record.msg, str) or not (record.args or record.name.startswith(FIXED_WORDS)):
        return HIDDEN
    if isinstance(record.args, Mapping):
        named = {name: _safe(value) for name, value in record.args.items()}
        return record.msg % (named if "%(" in record.msg else HIDDEN)
    return record.msg % tuple(map(_safe, record.args)) if record.args else record.msg


def _safe(value: object) -> object:
    if isinstance(value, BaseException):
        return type(value).__name__
    is_code = isinstance(value, str) and CODE_NAME.fullmatch(value)
    return value if is_code or isinstance(value, Number) else HIDDEN


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _described(error: BaseException) -> dict[str, object]:
    return {
        "type": _type_of(error),
        **_codes_of(error),
        "frames": [
            f"{'/'.join(PurePath(frame.f_code.co_filename).parts[-3:])}:{number}"
            for frame, number in traceback.walk_tb(error.__traceback__)
        ],
    }


def _bare_traceback(error: BaseException) -> Iterator[str]:
    """As Python prints one, with each exception's code in place of its message."""
    for each in reversed(list(_chain(error))):
        yield "Traceback (most recent call last):\n"
        yield from traceback.format_tb(each.__traceback__)
        yield f"{_type_of(each)}{_listed(_codes_of(each))}\n"


def _type_of(error: BaseException) -> str:
    return f"{type(error).__module__}.{type(error).__qualname__}"


def _codes_of(error: BaseException) -> dict[str, object]:
    codes = {name: getattr(error, name, None) for name in CODES}
    return {name: code for name, code in codes.items() if isinstance(code, int | str)}


def _listed(facts: Mapping[str, object]) -> str:
    return "".join(f" {name}={value}" for name, value in facts.items())
