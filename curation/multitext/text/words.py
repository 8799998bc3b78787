"""The one word splitter, for counts, memory, suggestions and checks."""

import unicodedata

import regex

# The `\w` of `re` would cut a Nko word at each tone mark.
LETTER = r"[\p{L}\p{M}\p{N}\u200c\u200d]"
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
WORD = regex.compile(rf"{UNSPACED}|[{LETTER}--{UNSPACED}]+", regex.VERSION1)

# Only marks that writers may leave out. An Indic vowel sign is part of the spelling.
TONE_MARKS = regex.compile(r"[\u0300-\u036f\u07eb-\u07f3\u064b-\u0652\u0670\u05b0-\u05bd]")


def words(text: str) -> list[str]:
    """Runs of letters, marks and digits. In Chinese and Japanese, each character is a word."""
    return WORD.findall(text)


def fold(text: str, *, keep_marks: bool = True) -> str:
    """The form in which texts are compared: without case and, on request, tones and accents."""
    if not keep_marks:
        text = TONE_MARKS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", text.lower())


def bare_words(text: str) -> list[str]:
    """Without case, tones and accents."""
    return words(fold(text, keep_marks=False))
