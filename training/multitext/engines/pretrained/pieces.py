"""A model's pieces, and after them ours for what it cannot spell.

Transformers' own added tokens will not do: each splits its word, which comes back with spaces.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import Any

from tokenizers import Tokenizer, models, trainers

from multitext.engines.pretrained.native import Native

FEWEST_USES = 20
LONGEST_PIECE = 12
WORDS_REMEMBERED = 2**17


def words_of(line: str) -> list[str]:
    """A no-break space is a character like any other."""
    return [word for word in line.split(" ") if word]


def learn_pieces(gaps: Counter[str], size: int) -> str:
    """A byte-pair encoding, as JSON, that has every character of the gaps."""
    tokenizer = Tokenizer(models.BPE())
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        min_frequency=FEWEST_USES,
        max_token_length=LONGEST_PIECE,
        show_progress=False,
    )
    tokenizer.train_from_iterator(gaps.elements(), trainer)
    return str(tokenizer.to_str())


class Pieces:
    """`rows` is the size of the model's own table, and `added` is what `learn_pieces` gave."""

    def __init__(self, tokenizer: Any, rows: int, added: str = "") -> None:
        self.sides = (Native(tokenizer, rows, False), Native(tokenizer, rows, True))
        self._is_as_it_was = not added
        self._added = Tokenizer.from_str(added) if added else Tokenizer(models.BPE())
        self._numbers = {text: number for number, text in self.sides[0].texts.items()}
        self._learned = set(self._added.get_vocab())
        self.new = dict(enumerate(sorted(self._learned - self._numbers.keys()), rows))
        self._numbers |= {text: number for number, text in self.new.items()}
        self.size: int = rows + len(self.new)
        self.source_word, self.target_word = (
            lru_cache(WORDS_REMEMBERED)(partial(self._encode, side)) for side in self.sides
        )

    def source(self, line: str) -> list[int]:
        return [number for word in words_of(line) for number in self.source_word(word)]

    def target(self, line: str) -> list[int]:
        return [number for word in words_of(line) for number in self.target_word(word)]

    def decode(self, numbers: Iterable[int]) -> str:
        text = self.sides[1].decode([self.new.get(number, number) for number in numbers])
        return " ".join(words_of(" ".join(text.splitlines())))

    def likeness(self, text: str) -> list[int]:
        """The model's own pieces that come closest to a new one: `o` for `ò`."""
        native, apart = self.sides[1], unicodedata.normalize("NFKD", text)
        plain = "".join(each for each in apart if not unicodedata.combining(each))
        numbers = native.encode(plain) if text.startswith(" ") else native.inside(plain)
        return [number for number in numbers if native.texts.get(number, "").strip()]

    def _encode(self, native: Native, word: str) -> Sequence[int]:
        if self._is_as_it_was:
            return native.encode(word)
        numbers: list[int] = []
        for part in native.split(word):
            numbers += self._fill(native, part) if isinstance(part, str) else [part]
        return numbers

    def _fill(self, native: Native, gap: str) -> Iterator[int]:
        for is_learned, run in groupby(gap, self._learned.__contains__):
            if is_learned:
                yield from (self._numbers[e] for e in self._added.encode("".join(run)).tokens)
                continue
            # Training never saw these, so they get what the model's tokenizer makes of them.
            for each in run:
                yield from native.inside(each) or [self._numbers.get(each, native.unknown)]
