"""What is derived from a term so that it can be found."""

from collections.abc import Iterable
from typing import NamedTuple

from multitext.glossary.matching.headwords import headwords
from multitext.glossary.matching.inflection import key_of, patterns_of, plain_words


class PatternRow(NamedTuple):
    source_language: str
    target_language: str
    key: str
    words: str


def agreed_patterns(source_language: str, target_language: str, source: str) -> list[PatternRow]:
    """An agreed term is taken as it is written, and holds in one direction."""
    return _rows(source_language, target_language, [source])


def entry_patterns(languages: tuple[str, str], entry: tuple[str, str]) -> list[PatternRow]:
    first, second = languages
    return _rows(first, second, headwords(entry[0])) + _rows(second, first, headwords(entry[1]))


def searchable(*texts: str) -> str:
    """With a space on each side of each word, so that a search can ask for a word's start."""
    return f" {' '.join(word for text in texts for word in plain_words(text))} "


def _rows(source_language: str, target_language: str, phrases: Iterable[str]) -> list[PatternRow]:
    patterns = {each for phrase in phrases for each in patterns_of(phrase, source_language)}
    return [
        PatternRow(source_language, target_language, key_of(each), " ".join(each))
        for each in sorted(patterns)
    ]
