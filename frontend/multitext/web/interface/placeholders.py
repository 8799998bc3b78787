"""Whether a translation can stand in a page where the English does.

Templates trust a catalog: they fill its placeholders and do not escape it. So a stray `%`, `{`,
`<` or `"` counts as much as a lost placeholder.
"""

import re
from collections import Counter
from typing import NamedTuple

MARK = re.compile(r'%(?:\(\w+\))?[sd%]|\{\w*\}|<[^<>]+>|["%{}<\x00-\x08]')
TAG = re.compile(r"<(/?)(?!br\b|wbr\b)(\w+)[^<>]*>")
UNNAMED = ("%s", "%d")


class Mismatch(NamedTuple):
    missing: list[str]
    unexpected: list[str]
    misplaced: list[str]


def mismatch(english: str, translation: str) -> Mismatch | None:
    wanted, found = MARK.findall(english), MARK.findall(translation)
    missing, unexpected = Counter(wanted) - Counter(found), Counter(found) - Counter(wanted)
    if missing or unexpected:
        return Mismatch(list(missing.elements()), list(unexpected.elements()), [])
    misplaced = [mark for mark in _unpaired(found) if mark not in _unpaired(wanted)]
    if _unnamed(found) != _unnamed(wanted):
        misplaced += _unnamed(found)
    return Mismatch([], [], misplaced) if misplaced else None


def _unnamed(marks: list[str]) -> list[str]:
    """These are filled in order."""
    return [mark for mark in marks if mark in UNNAMED]


def _unpaired(marks: list[str]) -> list[str]:
    """The tags that are left when each closing one has cancelled the opening one before it."""
    left: list[re.Match[str]] = []
    for tag in filter(None, map(TAG.fullmatch, marks)):
        if tag[1] and left and left[-1].groups() == ("", tag[2]):
            left.pop()
        else:
            left.append(tag)
    return [tag[0] for tag in left]
