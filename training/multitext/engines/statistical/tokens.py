"""Cut text into tokens, and write tokens as the target language is written."""

import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import msgspec
import regex

from multitext.checks.defaults import defaults_for
from multitext.text.words import LETTER, UNSPACED

NUMBER = "0"
"""The token of every number: a number is copied, and never learned."""
WORD = "w"
# Nko's apostrophes count as letters, but they join two words as the French one does.
APOSTROPHES = "\u07f4\u07f5"
TOKEN = regex.compile(
    rf"(?P<number>\d+(?:[.,:]\d+)*)|{UNSPACED}"
    rf"|[{LETTER}--{UNSPACED}--[\d{APOSTROPHES}]]+[{APOSTROPHES}]?|[^\s\p{{Cf}}]",
    regex.VERSION1,
)
IS_WORD = regex.compile(rf"[{LETTER}--{UNSPACED}]", regex.VERSION1).match
IS_UNSPACED = regex.compile(UNSPACED).match
DEV_VOTES = 50
"""The dev set shows the style that is wanted, so each of its habits counts many times."""


class Tokenizer:
    def __init__(self, language: str) -> None:
        self._look_alikes = str.maketrans(dict(defaults_for(language).look_alikes))

    def matches(self, text: str) -> list[regex.Match[str]]:
        text = unicodedata.normalize("NFC", text).translate(self._look_alikes)
        return list(TOKEN.finditer(text))

    def __call__(self, text: str) -> list[str]:
        """The tokens as they are written."""
        return [match[0] for match in self.matches(text)]


def key_of(token: str) -> str:
    """The form in which a model knows a token."""
    return NUMBER if token[0].isdecimal() else sys.intern(token.lower())


def keys_of(tokens: Iterable[str]) -> list[str]:
    return list(map(key_of, tokens))


class Writer(msgspec.Struct):
    """The habits of the target language: capitals, digits, and where no space stands."""

    spellings: dict[str, str]
    spaces: dict[str, bool]
    zero: str
    starts_with_capital: bool

    @classmethod
    def learn(cls, tokenizer: Tokenizer, texts: Iterable[str], dev: Iterable[str]) -> "Writer":
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        spaces, zeros, capitals = Counter[str](), Counter[str](), 0
        for votes, lines in ((1, texts), (DEV_VOTES, dev)):
            for matches in map(tokenizer.matches, lines):
                tokens = [match[0] for match in matches]
                boundaries = zip(pairwise(matches), pairwise(_kinds(tokens)), strict=True)
                for (left, right), kinds in boundaries:
                    for name in _boundary_names(*kinds):
                        spaces[name] += votes if right.start() > left.end() else -votes
                for token in tokens[1:]:
                    if token[0].isdecimal():
                        zeros[chr(ord(token[0]) - int(token[0]))] += votes
                    elif votes == 1:
                        spellings[token.lower()][token] += 1
                capitals += votes * sum(t[0].isupper() - t[0].islower() for t in tokens[:1])
        usual = {key: forms.most_common(1)[0][0] for key, forms in spellings.items()}
        return cls(
            spellings={key: form for key, form in usual.items() if key != form},
            spaces={name: votes >= 0 for name, votes in spaces.items()},
            zero=max(zeros, key=zeros.__getitem__, default="0"),
            starts_with_capital=capitals > 0,
        )

    def write(self, tokens: Sequence[str], *, remove_repeats: bool = False) -> str:
        if remove_repeats:
            tokens = [b for a, b in pairwise(["", *tokens]) if a != b or not b[0].isalpha()]
        pieces = list(map(self._spell, tokens))
        for index, kinds in enumerate(pairwise(_kinds(tokens))):
            names = (name for name in _boundary_names(*kinds) if name in self.spaces)
            pieces[index] += " " * self.spaces.get(next(names, ""), True)
        text = "".join(pieces)
        return text[:1].upper() + text[1:] if self.starts_with_capital else text

    def _spell(self, token: str) -> str:
        if token[0].isdecimal():
            return "".join(chr(ord(self.zero) + int(c)) if c.isdecimal() else c for c in token)
        return self.spellings.get(token, token)


def _kinds(tokens: Iterable[str]) -> Iterator[str]:
    """All that matters about each token for the spaces around it."""
    is_quoting = False
    for token in tokens:
        if token == '"':  # noqa: S105
            is_quoting = not is_quoting
            yield "open" if is_quoting else "close"
        elif token[0].isdecimal():
            yield NUMBER
        elif IS_UNSPACED(token):
            yield "unspaced"
        else:
            yield WORD if IS_WORD(token) and token[-1] not in APOSTROPHES else token[-1]


def _boundary_names(left: str, right: str) -> tuple[str, str]:
    """A boundary between two kinds of token, and a more general name for when it is unknown."""
    return f"{left} {right}", f"{left} " if right in (WORD, NUMBER) else f" {right}"
