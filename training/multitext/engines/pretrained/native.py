"""A model's own tokenizer, and what it cannot spell."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from typing import Any

SPACE = "▁"
# A private character, so that it comes back as the unknown token and marks a place.
GAP = "\U0010fffd"

Part = int | str
"""The number of a piece, or text for which the tokenizer has none."""


class Native:
    """For one side of a translation: Marian has a tokenizer for each."""

    def __init__(self, tokenizer: Any, rows: int, is_target: bool) -> None:
        self._tokenizer, self._side = tokenizer, "text_target" if is_target else "text"
        self.unknown: int = tokenizer.unk_token_id
        controls = set(tokenizer.all_special_ids)
        self.texts: dict[int, str] = {
            number: piece.replace(SPACE, " ")
            for piece, number in tokenizer.get_vocab().items()
            if number < rows and number not in controls
        }
        self.inside = cache(self._inside)

    def encode(self, text: str) -> list[int]:
        """Text that spells a control token, such as `</s>`, is unknown."""
        given = {self._side: text, "add_special_tokens": False, "verbose": False}
        return [n if n in self.texts else self.unknown for n in self._tokenizer(**given).input_ids]

    def decode(self, parts: Sequence[Part]) -> str:
        return "".join(e if isinstance(e, str) else self.texts.get(e, "") for e in parts)

    def split(self, word: str) -> list[Part]:
        """Parts that spell a space and the word exactly, as many of them pieces as can be."""
        # The normalizer may join a letter and a mark that it leaves alone when they are apart.
        for is_out in (self._is_missing, self._is_missing_or_mark):
            if self.decode(parts := self._around(word, is_out)) == f" {word}":
                return parts
        return [f" {word}"]

    def _around(self, word: str, is_out: Callable[[str], bool]) -> list[Part]:
        runs = [(out, "".join(run)) for out, run in groupby(word, is_out)]
        gaps = (run for out, run in runs if out)
        numbers = self.encode("".join(GAP if out else run for out, run in runs))
        parts: list[Part] = [next(gaps, GAP) if n == self.unknown else n for n in numbers]
        if runs[0][0] and self.decode(parts[:1]) == " ":
            parts[:2] = [self.decode(parts[:2])]
        return parts

    def _inside(self, character: str) -> list[int]:
        """Its pieces in the middle of a word."""
        numbers = self.encode(f"{GAP}{character}{GAP}")
        return numbers[numbers.index(self.unknown) + 1 : -1] if self.unknown in numbers else []

    def _is_missing(self, character: str) -> bool:
        """Unknown, or changed: NFKC writes Tifinagh's labialization mark ⵯ as the letter ⵡ."""
        return self.decode(self.inside(character)) != character

    def _is_missing_or_mark(self, character: str) -> bool:
        return self._is_missing(character) or unicodedata.category(character).startswith("M")
