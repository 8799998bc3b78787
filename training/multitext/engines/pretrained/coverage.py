"""How much of a text a tokenizer loses."""

from collections import Counter
from collections.abc import Callable, Sequence

import msgspec

from multitext.engines.pretrained.pieces import Pieces
from multitext.languages.wording import worded


class Losses(msgspec.Struct, frozen=True):
    tokens: int
    unknown_tokens: int
    words: int
    changed_words: int
    """They do not come back as written. One unknown token can stand for a whole word."""

    def __str__(self) -> str:
        return worded(
            "{unknown} of tokens are unknown and {changed} of words come back changed.",
            unknown=_share(self.unknown_tokens, self.tokens),
            changed=_share(self.changed_words, self.words),
        )


class Coverage(msgspec.Struct, frozen=True):
    use: str
    """`train` or `dev`."""
    language: str
    before: Losses
    after: Losses | None
    """With the added pieces. A model that stays as it is has none."""

    def __str__(self) -> str:
        data = (
            worded("Training data in {language}:", language=self.language)
            if self.use == "train"
            else worded("Dev data in {language}:", language=self.language)
        )
        if self.after in (None, self.before):
            return f"{data} {self.before}"
        adapted = worded("With the added pieces:")
        return f"{data} {self.before} {adapted} {self.after}"


def losses_of(sides: Sequence[Counter[str]], pieces: Pieces) -> Losses:
    """`sides` counts the words of a language as a source and as a target."""
    encoders: tuple[Callable[[str], Sequence[int]], ...] = (pieces.source_word, pieces.target_word)
    tokens = unknown = changed = 0
    for words, encode in zip(sides, encoders, strict=True):
        for word, count in words.items():
            numbers = encode(word)
            tokens += count * len(numbers)
            unknown += count * numbers.count(pieces.sides[0].unknown)
            changed += count * (pieces.decode(numbers) != word)
    return Losses(tokens, unknown, sum(each.total() for each in sides), changed)


def _share(part: int, whole: int) -> str:
    share = part / max(1, whole)
    return "<0.1%" if 0 < share < 0.001 else f"{share:.1%}"
