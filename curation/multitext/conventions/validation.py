"""What an organization may set. All that passes here compiles to a harmless pattern."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from multitext.checks.conventions import Check, Conventions
from multitext.checks.defaults import is_script
from multitext.languages.wording import worded

MAX_ITEMS = 200
MAX_SCRIPTS = 10
MAX_CHARACTERS = 4
"""In one key of the palette or one replacement: enough for a letter with its marks."""

Test = Callable[[Any], bool]


def _text(least: int, most: int, categories: str = "") -> Test:
    def is_allowed(character: str) -> bool:
        category = unicodedata.category(character)
        is_breaking = category in {"Cc", "Cs", "Zl", "Zp"}
        return category[0] in categories if categories else not is_breaking

    return lambda value: (
        isinstance(value, str) and least <= len(value) <= most and all(map(is_allowed, value))
    )


def _list(test: Test, most: int = MAX_ITEMS) -> Test:
    return lambda value: isinstance(value, list) and len(value) <= most and all(map(test, value))


def _between(least: int, most: int) -> Test:
    return lambda value: type(value) is int and least <= value <= most


def _are_pairs(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and _list(_text(1, 1))(list(value))
        and all(map(_text(0, MAX_CHARACTERS), value.values()))
    )


_SIGNS = (_text(0, MAX_ITEMS, "PS"), _("Give only punctuation marks and symbols."))
TESTS: dict[str, tuple[Test, StrOrPromise]] = {
    "off": (_list(list(Check).__contains__, len(Check)), f"Choose from {', '.join(Check)}."),
    "scripts": (
        _list(lambda code: isinstance(code, str) and is_script(code), MAX_SCRIPTS),
        _("Give at most 10 script codes, such as Nkoo or Latn."),
    ),
    "look_alikes": (
        _are_pairs,
        _("Give at most 200 single characters, each with a replacement of at most 4."),
    ),
    "space_before": _SIGNS,
    "no_space_before": _SIGNS,
    "space_after": _SIGNS,
    "no_space_after": _SIGNS,
    "no_break_space": (lambda value: isinstance(value, bool), "Give true or false."),
    "shortest_percent": (_between(0, 100), "Give a whole number from 0 to 100."),
    "longest_percent": (_between(100, 1000), "Give a whole number from 100 to 1000."),
    "palette": (
        _list(_text(1, MAX_CHARACTERS)),
        _("Give at most 200 keys, each of at most 4 characters."),
    ),
}


def clean_edits(edits: object, defaults: Conventions) -> dict[str, Any]:
    """Keep only what differs from the defaults, so that the rest follows their improvements."""
    if not isinstance(edits, dict) or not edits.keys() <= TESTS.keys():
        raise ValidationError(
            worded("Give an object with any of these keys: {names}.", names=", ".join(TESTS))
        )
    faults = {name: TESTS[name][1] for name, value in edits.items() if not TESTS[name][0](value)}
    if faults := faults or dict(_contradictions(replace(defaults, **edits))):
        raise ValidationError(faults)
    usual = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in asdict(defaults).items()
    }
    return {name: value for name, value in edits.items() if value != usual[name]}


def _contradictions(conventions: Conventions) -> Iterator[tuple[str, StrOrPromise]]:
    """Rules under which one fix would undo another."""
    if not conventions.look_alikes.keys().isdisjoint("".join(conventions.look_alikes.values())):
        yield "look_alikes", _("A replacement cannot hold a character that is itself replaced.")
    for name in ("space_before", "space_after"):
        if set(getattr(conventions, name)) & set(getattr(conventions, f"no_{name}")):
            yield name, _("A sign cannot both need a space and refuse one.")
