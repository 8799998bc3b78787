"""Compile conventions into the JSON that both engines read: `engine.py` and the page's `engine.js`.

A pattern must mean the same to the `regex` module and to JavaScript's `u` mode.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import TypedDict

from multitext.checks.conventions import Check, Conventions
from multitext.text import words

SPACE = r"\p{Zs}"
IN_WORD = r"\p{L}\p{M}\p{N}"
DIGIT = r"\p{Nd}"
NO_BREAK_SPACE = "\u00a0"
LETTER_WEIGHTS = {r"\p{sc=Han}": 2, r"[\p{sc=Hang}\p{sc=Hira}\p{sc=Kana}]": 1}

# Three digits after a separator make a group, whatever the separator: 1,000 = 1.000 = 1 000.
_GROUPS = rf"(?:,{DIGIT}{{2}}){{0,3}}(?:[.,'’\u060c\u066b\u066c\u07f8{SPACE}]{DIGIT}{{3}})+"
NUMBER = rf"({DIGIT}{{1,3}}{_GROUPS}(?!{DIGIT})|{DIGIT}+)(?:[.,\u060c\u066b\u07f8]({DIGIT}+))?"
_UNSPACED = words.UNSPACED.replace(r"\p{", r"\p{sc=")


class Pattern(TypedDict):
    check: str
    pattern: str
    fix: list[str] | None
    """What goes before and after the pattern's group, which is all that a fix keeps."""
    unless_in_source: bool


class Length(TypedDict):
    shortest_percent: int
    longest_percent: int
    slack: int
    """A difference of this many letters is never odd: short texts vary a lot."""
    weights: dict[str, int]
    """Patterns of characters that say as much as several letters, and how many to add."""


class Rules(TypedDict):
    language: str
    off: list[str]
    patterns: list[Pattern]
    """Where two of them match the same characters, the earlier one counts."""
    length: Length
    copied_words: int
    """A text with fewer words may well equal its source: it can be a name."""
    number: str
    word: str
    tone_marks: str


def compile_rules(language: str, conventions: Conventions) -> Rules:
    patterns = [*_look_alikes(conventions), *_foreign_letters(conventions), *_spacing(conventions)]
    return Rules(
        language=language,
        off=list(conventions.off),
        patterns=[each for each in patterns if each["check"] not in conventions.off],
        length=Length(
            shortest_percent=conventions.shortest_percent,
            longest_percent=conventions.longest_percent,
            slack=20,
            weights=LETTER_WEIGHTS,
        ),
        copied_words=3,
        number=NUMBER,
        word=f"{_UNSPACED}|(?:(?!{_UNSPACED}){words.LETTER})+",
        tone_marks=words.TONE_MARKS.pattern,
    )


def foreign_letter(conventions: Conventions) -> str:
    allowed = _scripts("scx", conventions.scripts) + _scripts("sc", ["Zyyy"])
    return rf"[^\P{{L}}{allowed}]"


def _look_alikes(conventions: Conventions) -> Iterator[Pattern]:
    own = rf"[{_scripts('sc', conventions.scripts) or IN_WORD}\p{{M}}]"
    for typed, meant in conventions.look_alikes.items():
        it = _one_of(typed)
        if _is_in_words(typed):  # alone or in a foreign word, it is what it seems
            pattern = f"{it}(?:(?<={own}{it})|(?={own}))"
        elif _is_in_words(meant):  # at a word's edge, an apostrophe is a quote
            pattern = f"{it}(?<={own}{it})(?={own})"
        elif typed.isascii():  # it belongs in 1,000 and in a quoted "Paris, Texas"
            quoted = "" if "Latn" in conventions.scripts[:1] else f"|(?<=[A-Za-z]{it}) ?[A-Za-z]"
            pattern = f"{it}(?!(?<={DIGIT}{it}){DIGIT}{quoted})"
        else:
            pattern = it
        yield _pattern(Check.LOOK_ALIKE, pattern, [meant, ""])


def _foreign_letters(conventions: Conventions) -> Iterator[Pattern]:
    if conventions.scripts:
        pattern = rf"(?:{foreign_letter(conventions)}\p{{M}}*)+"
        yield _pattern(Check.FOREIGN_SCRIPT, pattern, None, unless_in_source=True)


def _spacing(conventions: Conventions) -> Iterator[Pattern]:
    binding = NO_BREAK_SPACE if conventions.no_break_space else " "
    quotes = [each for each in conventions.space_after if unicodedata.category(each) == "Pi"]
    others = [each for each in conventions.space_after if each not in quotes]
    ends = f"(?![{IN_WORD}./])"  # unlike the signs in .5, .org, ... and https://
    for signs, pattern, fix in [
        (conventions.no_space_before, f"(?<!{SPACE}){SPACE}+(SIGN){ends}", ["", ""]),
        (conventions.no_space_after, f"(SIGN){SPACE}+(?=[{IN_WORD}])", ["", ""]),
        (conventions.space_before, f"(?<=[{IN_WORD}])(SIGN)(?![{IN_WORD}/])", [binding, ""]),
        (quotes, f"(SIGN)(?=[{IN_WORD}])", ["", binding]),
        (others, r"(SIGN)(?=\p{L})", ["", " "]),
    ]:
        if signs:
            yield _pattern(Check.SPACING, pattern.replace("SIGN", _one_of(signs)), fix)
    yield _pattern(Check.SPACING, f"{SPACE}{{2,}}", [" ", ""])


def _pattern(
    check: Check, pattern: str, fix: list[str] | None, *, unless_in_source: bool = False
) -> Pattern:
    return Pattern(check=check.value, pattern=pattern, fix=fix, unless_in_source=unless_in_source)


def _one_of(characters: Iterable[str]) -> str:
    """Only ASCII has a meaning in a pattern, and both dialects read its hexadecimal escape."""
    escaped = (rf"\x{ord(each):02x}" if each.isascii() else each for each in characters)
    return f"[{''.join(escaped)}]"


def _scripts(unicode_property: str, scripts: Iterable[str]) -> str:
    return "".join(rf"\p{{{unicode_property}={script}}}" for script in scripts)


def _is_in_words(text: str) -> bool:
    return bool(text) and unicodedata.category(text[0])[0] in "LM"
