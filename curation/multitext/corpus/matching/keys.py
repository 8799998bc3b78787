"""The form in which two lines count as the same sentence."""

from multitext.text.typed import is_blank
from multitext.text.words import bare_words

SIMILARITY = 90
"""Texts are near-duplicates when this percentage of the longer one, bare, needs no edit."""


def bare(text: str) -> str:
    """A text without case, tone marks, punctuation and spaces, unless it has nothing else."""
    return "".join(bare_words(text)) or ("" if is_blank(text) else text.strip())
