"""The steps that change texts."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import regex

from multitext.checks import patterns
from multitext.checks.conventions import Check
from multitext.checks.findings import Subject, compiled
from multitext.checks.rules import Rules, foreign_letter
from multitext.corpus.cleaning.steps import Fix, Knowledge
from multitext.corpus.counting import Tally, weights_by

Fixer = Callable[[list[str]], list[str]]

# No-break spaces, joiners and direction marks carry meaning, so they stay.
BREAKS = regex.compile(r"[ \p{Cc}\p{Zl}\p{Zp}]+")
NOISE = regex.compile("[\ufeff\u00ad]")
PASSES = 3
"""One fix can call for another: a comma that became the Nko one may lack its space."""


@dataclass(frozen=True)
class Nfc(Fix):
    """Compose letters and their marks."""

    name = "nfc"

    def fixer(self, language: str, knowledge: Knowledge) -> Fixer:
        return lambda texts: [unicodedata.normalize("NFC", text) for text in texts]


@dataclass(frozen=True)
class Spaces(Fix):
    """Trim, and make one space of several, of tabs, line breaks and control codes."""

    name = "spaces"

    def fixer(self, language: str, knowledge: Knowledge) -> Fixer:
        def fix(texts: list[str]) -> list[str]:
            counts = Tally(texts).total(weights_by(_is_stray)).tolist()
            return [
                (BREAKS.sub(" ", NOISE.sub("", text)) if stray or "  " in text else text).strip()
                for text, stray in zip(texts, counts, strict=True)
            ]

        return fix


def _is_stray(character: str) -> bool:
    return character != " " and bool(BREAKS.match(character) or NOISE.match(character))


@dataclass(frozen=True)
class Punctuation(Fix):
    """Apply the workspace's fixes of look-alike characters and of the spaces around signs."""

    name = "punctuation"

    def fixer(self, language: str, knowledge: Knowledge) -> Fixer:
        rules = knowledge.rules_of(language)
        fixable = [each for each in rules["patterns"] if each["fix"]]

        def fix(texts: list[str]) -> list[str]:
            # One search through the batch for each rule is far quicker than one for each text.
            tally, joined = Tally(texts), "\n".join(texts)
            starts = [
                m.start() for each in fixable for m in compiled(each["pattern"]).finditer(joined)
            ]
            faulty = set(tally.texts_at(starts).tolist())
            return [_fixed(text, rules) if at in faulty else text for at, text in enumerate(texts)]

        return fix


def _fixed(text: str, rules: Rules) -> str:
    for _ in range(PASSES):
        pieces, done = [], 0
        for each in sorted(patterns.matches(Subject(text, rules, (), ())), key=lambda f: f.start):
            if each.fix is not None:
                pieces += [text[done : each.start], each.fix]
                done = each.end
        if not pieces:
            break
        text = "".join([*pieces, text[done:]])
    return text


@dataclass(frozen=True)
class ForeignLetters(Fix):
    """Take out the letters of other scripts."""

    name = "foreign_letters"

    def fixer(self, language: str, knowledge: Knowledge) -> Fixer:
        conventions = knowledge.conventions_of(language)
        if Check.FOREIGN_SCRIPT in conventions.off or not conventions.scripts:
            return lambda texts: texts
        run = rf"(?:{foreign_letter(conventions)}\p{{M}}*)+"
        # A whole word takes a space along, so that no double one is left.
        pattern = compiled(rf"^(?:{run}(?: |$))+| {run}(?!\S)|{run}")
        return lambda texts: [pattern.sub("", text) for text in texts]
