"""Characters as people name and type them, those that cannot be seen included."""

import re
import unicodedata

import regex

HARD_TO_SEE = regex.compile(r"(?<!\p{L}\p{M}*)\p{M}|[\p{Z}\p{C}]")
CODE_POINT = re.compile(r"U\+((?:10|[0-9A-F])?[0-9A-F]{4})")


def name_of_characters(text: str) -> str:
    return " + ".join(unicodedata.name(each, _code_of(each)).capitalize() for each in text)


def to_notation(text: str) -> str:
    """Write a text with a space, a joiner or a mark on no letter in codes, such as `U+07EB`."""
    return "".join(map(_code_of, text)) if HARD_TO_SEE.search(text) else text


def from_notation(text: str) -> str:
    return CODE_POINT.sub(lambda match: chr(int(match[1], 16)), text)


def _code_of(character: str) -> str:
    return f"U+{ord(character):04X}"
