"""A text as a hurried writer would type it (Doumbouya et al. 2023, 5.2)."""

import unicodedata

import regex

from multitext.text.words import TONE_MARKS

# Signs inside a word or a number, as in `l'eau` and `3.5`, are spelling. `%` is read as a word.
PUNCTUATION = regex.compile(
    r"(?!(?<=[\p{L}\p{M}\p{N}])['’-][\p{L}\p{N}]|(?<=\d)[.,:/]\d|[%٪&])\p{P}"
)
# Nko's nasal mark is a sound of its own, as the n of `kan` is.
TONES = regex.compile(rf"(?!\u07f2){TONE_MARKS.pattern}")


def without_punctuation(text: str) -> str:
    bare, count = PUNCTUATION.subn(" ", text)
    return " ".join(bare.split()) if count else text


def without_tones(text: str) -> str:
    bare, count = TONES.subn("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare) if count else text


def plain(text: str) -> str:
    return without_tones(without_punctuation(text.lower()))
