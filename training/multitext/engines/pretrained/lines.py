"""Between lines of text and a model's numbered pieces."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from multitext.engines.material import Direction, Pair
from multitext.engines.neural.batches import Example
from multitext.engines.neural.lines import output_limit
from multitext.engines.pretrained.adapting import Adaptation
from multitext.engines.pretrained.pieces import Pieces, words_of

Search = Callable[[list[list[int]], list[int], list[int]], list[list[int]]]
"""From sources, shortest first, the decoder's start and the most pieces to write for each."""


class Lines:
    def __init__(self, tokenizer: Any, adaptation: Adaptation, max_length: int) -> None:
        self.pieces = Pieces(tokenizer, adaptation.rows, adaptation.encoding)
        self.routes = {each.direction: each for each in adaptation.routes}
        self._synthetic = adaptation.synthetic
        self._end, self._most = tokenizer.eos_token_id, max_length

    def fits(self, pair: Pair) -> bool:
        return max(len(self.pieces.source(pair[0])), len(self.pieces.target(pair[1]))) <= self._most

    def example(self, pair: Pair, direction: Direction, is_synthetic: bool = False) -> Example:
        """A side that is too long is cut."""
        frame, most = self.routes[direction].frame, self._most
        source, target = self.pieces.source(pair[0])[:most], self.pieces.target(pair[1])[:most]
        tag = self._synthetic if is_synthetic else []
        return Example(
            [*frame.before, *tag, *source, *frame.after], [*frame.start, *target, self._end]
        )

    def translate(self, search: Search, lines: Sequence[str], direction: Direction) -> list[str]:
        frame, stretch = self.routes[direction].frame, self.routes[direction].stretch
        room = max(1, int(self._most / stretch))
        parts = [(n, part) for n, line in enumerate(lines) for part in self._parts(line, room)]
        order = sorted(range(len(parts)), key=lambda at: len(parts[at][1]))
        sources = [parts[at][1] for at in order]
        limits = [min(output_limit(int(len(e) * stretch)), self._most + 1) for e in sources]
        found = search([[*frame.before, *e, *frame.after] for e in sources], frame.start, limits)
        joined: list[list[int]] = [[] for _ in lines]
        for at, written in sorted(zip(order, found, strict=True)):
            joined[parts[at][0]] += written
        return [self.pieces.decode(each) for each in joined]

    def _parts(self, line: str, room: int) -> Iterator[list[int]]:
        """Cut between words, and inside only a word that is too long itself."""
        part: list[int] = []
        for word in map(self.pieces.source_word, words_of(line)):
            for at in range(0, len(word), room):
                if len(part) + len(some := word[at : at + room]) > room:
                    yield part
                    part = []
                part += some
        if part:
            yield part
