"""Numbers are compared by value, whatever their digits and separators."""

from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

import regex

from multitext.checks.conventions import Check
from multitext.checks.findings import Finding, Subject, compiled

DIGITS = regex.compile(r"\p{Nd}+")


class Number(NamedTuple):
    written: str
    span: tuple[int, int]
    value: str
    parts: list[str]
    """The value of each run of digits: 10.30 may be the source's 10:30."""


def differing(subject: Subject) -> Iterator[Finding]:
    """A number that only the text has is no finding: the source may have it as a word."""
    pattern = subject.rules["number"]
    stated = list(filter(None, (_numbers(source.text, pattern) for source in subject.sources)))
    written = _numbers(subject.text, pattern) if stated else []
    # Sources differ among themselves, as in miles and kilometres. To follow one is enough.
    if not stated or not all(_absent(numbers, written) for numbers in stated):
        return
    missing = list({each.value: each for each in _absent(stated[0], written)}.values())
    added = _absent(written, stated[0])
    for expected, found in zip_longest(missing, added[: len(missing)]):
        if found is None:
            yield subject.missing(Check.NUMBER, expected.written)
        else:
            is_plain = len(missing) == len(added) == len(expected.parts) == 1
            fix = _in_digits_of(found.written[0], expected.written) if is_plain else None
            yield subject.finding(Check.NUMBER, found.span, fix, expected.written)


def _numbers(text: str, pattern: str) -> list[Number]:
    return [
        Number(
            match[0],
            match.span(),
            f"{_whole(match[1])}.{_in_digits_of('0', match[2] or '').rstrip('0')}",
            [f"{_whole(part)}." for part in DIGITS.findall(match[0])],
        )
        for match in compiled(pattern).finditer(text)
    ]


def _absent(numbers: list[Number], others: list[Number]) -> list[Number]:
    own = {each.value for each in numbers}
    present = {each.value for each in others}
    present.update(part for each in others if own.issuperset(each.parts) for part in each.parts)
    return [each for each in numbers if not (each.value in present or present >= set(each.parts))]


def _whole(written: str) -> str:
    """05 is 5, as in a date. Longer numbers keep their zeros, or 0.125 would be 125."""
    digits = _in_digits_of("0", written)
    return digits.removeprefix("0") if len(digits) == 2 else digits


def _in_digits_of(sample: str, written: str) -> str:
    zero = ord(sample) - _value(sample)
    return "".join(chr(zero + _value(digit)) for digit in "".join(DIGITS.findall(written)))


@cache
def _value(digit: str) -> int:
    """Unicode puts digits in runs from 0 to 9. `int` knows none that are newer than Python."""
    before = chr(ord(digit) - 1)
    return (_value(before) + 1) % 10 if DIGITS.match(before) else 0
