"""Words that begin with the same letters, tones aside, are aligned as one: actor, actors."""

from collections.abc import Iterable
from functools import lru_cache

from multitext.text.words import fold

STEM = 5


@lru_cache(2**17)
def stem_of(word: str) -> str:
    return fold(word, keep_marks=False)[:STEM] or word


def stems_of(words: Iterable[str]) -> list[str]:
    return list(map(stem_of, words))
