"""Literal text to look for, in the database and in a text alike."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import regex
from django.db.models import Q
from django.utils.translation import gettext as _

from multitext.errors import RefusalError
from multitext.text.characters import from_notation, to_notation
from multitext.text.words import LETTER, UNSPACED

MAX_PHRASE = 200

_UNSTORABLE = regex.compile(r"[\0\p{Cs}]")
_SPACED = f"[{LETTER}--{UNSPACED}]"
_WORD_EDGE = f"(?:(?<!{_SPACED})|(?!{_SPACED}))"


@dataclass(frozen=True)
class Phrase:
    text: str
    whole_word: bool = False
    match_case: bool = False

    @classmethod
    def typed(cls, text: str, whole_word: bool = False, match_case: bool = False) -> Self:
        """From what a person typed, where `U+00A0` stands for a character that is hard to type."""
        if unstorable := _UNSTORABLE.search(text := from_notation(text)):
            raise RefusalError(_("No text can hold %s.") % to_notation(unstorable[0]))
        return cls(text, whole_word, match_case)

    def may_be_in(self, field: str) -> Q:
        """Every row that holds the phrase, and perhaps some with another case or a longer word."""
        # A database may know only ASCII's cases, and only its regular expressions take classes.
        if any(len(self._cases(each)) > 1 and not each.isascii() for each in self.text):
            return Q(**{f"{field}__regex": self._pattern})
        return Q(*((f"{field}__icontains", each) for each in self._spellings), _connector=Q.OR)

    def spans_in(self, text: str) -> list[tuple[int, int]]:
        return [match.span() for match in self._compiled.finditer(text)] if self.text else []

    def replace_in(self, text: str, replacement: str) -> str:
        """A capital that the phrase does not have, as at a sentence's start, is kept."""

        def replaced(match: regex.Match[str]) -> str:
            gained_capital = match[0][0].isupper() and not self.text[0].isupper()
            return replacement[:1].upper() + replacement[1:] if gained_capital else replacement

        return self._compiled.sub(replaced, text)

    @cached_property
    def _compiled(self) -> regex.Pattern[str]:
        edge = _WORD_EDGE * self.whole_word
        return regex.compile(f"{edge}(?:{self._pattern}){edge}", regex.VERSION1)

    @property
    def _pattern(self) -> str:
        return "|".join("".join(map(self._any_case, each)) for each in self._spellings)

    @property
    def _spellings(self) -> list[str]:
        """Imported texts are kept as they came, so their accents may be composed or not."""
        forms = (unicodedata.normalize(form, self.text) for form in ("NFC", "NFD"))
        return sorted({self.text, *forms})

    def _cases(self, character: str) -> list[str]:
        cases = () if self.match_case else (character.lower(), character.upper())
        return sorted(each for each in {character, *cases} if len(each) == 1)

    def _any_case(self, character: str) -> str:
        cases = self._cases(character)
        return f"[{''.join(cases)}]" if len(cases) > 1 else re.escape(character)
