"""Random changes to a sentence's words (Billah et al., 4.1). Numbers and punctuation stay."""

from collections.abc import Container
from random import Random

import regex

from multitext.corpus.augmenting.synonyms import Synonyms
from multitext.text.words import UNSPACED, WORD, fold

# `don't` and `3.5` move whole.
TOKEN = regex.compile(
    rf"((?:{WORD.pattern})(?:(?:['’-]|(?<=\d)[.,:](?=\d))(?:{WORD.pattern}))*)", regex.VERSION1
)
DIGIT = regex.compile(r"\p{N}")
NEEDS_NO_SPACE = regex.compile(UNSPACED)


class Sentence:
    """Each method returns a new text, in which about `rate` of the words have changed."""

    def __init__(
        self, text: str, rate: float, chance: Random, synonyms: Synonyms, common: Container[str]
    ) -> None:
        self._pieces: list[str] = TOKEN.split(text)
        """Words at the odd places, and what stands between them at the even ones."""
        self._chance, self._synonyms = chance, synonyms
        places = range(1, len(self._pieces), 2)
        self._places = [at for at in places if not DIGIT.search(self._pieces[at])]
        self._with_synonyms = [
            at
            for at in (self._places if synonyms else ())
            if synonyms.of(self._pieces[at]) and fold(self._pieces[at]) not in common
        ]
        self._changes = max(1, round(rate * len(places)))

    def replace(self) -> str:
        pieces = self._pieces.copy()
        for at in self._some(self._with_synonyms):
            pieces[at] = _cased_like(pieces[at], self._synonym(at))
        return "".join(pieces)

    def insert(self) -> str:
        pieces = self._pieces.copy()
        for at in self._some(self._with_synonyms):
            word = self._synonym(at)
            space = "" if NEEDS_NO_SPACE.match(word) else " "
            pieces[self._chance.choice(self._places)] += space + word
        return "".join(pieces)

    def swap(self) -> str:
        pieces = self._pieces.copy()
        for _ in range(self._changes if len(self._places) > 1 else 0):
            one, other = self._chance.sample(self._places, 2)
            pieces[one], pieces[other] = pieces[other], pieces[one]
        return "".join(pieces)

    def delete(self) -> str:
        pieces = self._pieces.copy()
        for at in sorted(self._some(self._places)[: len(self._places) - 1]):
            pieces[at] = ""
            if pieces[at + 1].isspace():
                pieces[at + 1] = ""
            else:
                _trim_before(pieces, at)
        return "".join(pieces).strip()

    def _some(self, places: list[int]) -> list[int]:
        return self._chance.sample(places, min(self._changes, len(places)))

    def _synonym(self, at: int) -> str:
        return self._chance.choice(self._chance.choice(self._synonyms.of(self._pieces[at])))


def _trim_before(pieces: list[str], at: int) -> None:
    before = next((place for place in reversed(range(at)) if pieces[place]), 0)
    pieces[before] = pieces[before].rstrip()


def _cased_like(model: str, word: str) -> str:
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[0].upper() + word[1:] if model[0].isupper() else word
