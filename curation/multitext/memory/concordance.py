"""Find a part of a text on either side of the pairs, wherever words may start and end."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from pathlib import Path

import regex

from multitext.memory.blocks import Block, Pair
from multitext.memory.strings import Strings
from multitext.text.words import fold

LETTER_WITH_MARKS = regex.compile(r"\X")


class ConcordanceBlock(Block):
    def __init__(self, pairs: Sequence[Pair], folder: Path) -> None:
        super().__init__(pairs, folder)
        self._folded = {}
        for keep_marks in (True, False):
            texts = (fold(text, keep_marks=keep_marks) for text in chain.from_iterable(pairs))
            self._folded[keep_marks] = self._keep(Strings(texts, folder))

    def containing(self, part: str, *, keep_marks: bool) -> Iterator[tuple[Pair, int, range]]:
        """Each pair that holds `part`, on which side (0 or 1), and where it first does."""
        if not (needle := fold(part, keep_marks=keep_marks)):
            return
        folded = self._folded[keep_marks]
        for index in folded.containing(needle):
            row, side = divmod(index, 2)
            pair, start = self.pair(row), folded[index].index(needle)
            yield pair, side, _unfolded(pair[side], start, start + len(needle), keep_marks)


def _unfolded(text: str, start: int, end: int, keep_marks: bool) -> range:
    """The whole letters of `text` that stand from `start` to `end` in its folded form."""
    letters = LETTER_WITH_MARKS.findall(text)
    before = [0, *accumulate(map(len, letters))]
    after = [0, *accumulate(len(fold(letter, keep_marks=keep_marks)) for letter in letters)]
    first, last = bisect_right(after, start) - 1, bisect_left(after, end, hi=len(letters))
    return range(before[first], before[last])
