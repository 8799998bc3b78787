"""Translate lines of text with a search that knows only numbered pieces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from multitext.engines.material import Direction
from multitext.engines.neural.settings import DataSettings
from multitext.engines.neural.spans import Spans
from multitext.engines.neural.vocabulary import END, Vocabulary, prefix_of

Search = Callable[[list[list[int]], int], list[list[int]]]
"""From sources and the most pieces to write, to translations."""


def output_limit(length: int) -> int:
    """It rises in steps, so that sources with one limit fill a batch."""
    return 3 * 8 * (length // 8 + 1)


@dataclass(frozen=True)
class Translator:
    settings: DataSettings
    vocabulary: Vocabulary
    search: Search

    def __call__(self, lines: Sequence[str], direction: Direction) -> list[str]:
        spans = Spans(lines, self.settings.span, self.vocabulary.pieces)
        outputs = self.whole(spans.distinct, direction)
        return spans.rewritten(dict(zip(spans.distinct, outputs, strict=True)))

    def whole(self, lines: Sequence[str], direction: Direction) -> list[str]:
        prefix = self.vocabulary.ids_of(prefix_of(self.settings.prefix, direction))
        most = self.settings.max_length
        parts = [
            (output_limit(len(part := ids[at : at + most])), line, at, [*prefix, *part, END])
            for line, ids in enumerate(self.vocabulary.encode(lines))
            for at in range(0, len(ids), most)
        ]
        found: list[dict[int, list[int]]] = [{} for _ in lines]
        for limit, group in groupby(sorted(parts), key=lambda part: part[0]):
            _, numbers, places, sources = zip(*group, strict=True)
            outputs = self.search(list(sources), min(limit, most + 1))
            for line, at, output in zip(numbers, places, outputs, strict=True):
                found[line][at] = output
        joined = ([piece for at in sorted(each) for piece in each[at]] for each in found)
        # Bytes can spell a line break.
        return [" ".join(self.vocabulary.decode(ids).splitlines()).strip() for ids in joined]
