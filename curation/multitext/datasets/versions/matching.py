"""Tell which line of a new file is which line of the old one, when ids are mere positions."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from rapidfuzz import fuzz, process

MIN_LIKENESS = 70
NEIGHBOURS = 50
MAX_COMPARED = 100_000
"""With more lines left over than this, only their places pair them."""

Pairs = dict[int, int]
"""The old index of each new line that has one."""
Prints = Sequence[Sequence[int]]
"""A hash of each whole line, then of each line in single languages."""
TextsAt = Callable[[Collection[int]], Mapping[int, str]]


def match(old: Prints, new: Prints, old_texts: TextsAt, new_texts: TextsAt) -> Pairs:
    """Pair equal lines wherever they are, then like ones nearby, then those in the same place."""
    lines = _Lines(len(old[0]), len(new[0]))
    for before, after in zip(old, new, strict=True):
        lines.pair_unique(before, after)
    for gap in list(lines.gaps()):
        lines.pair_equal(old[0], new[0], *gap)
    lines.pair_equal(old[0], new[0], *lines.left())
    olds, news = lines.left()
    if olds and news and max(len(olds), len(news)) <= MAX_COMPARED:
        lines.pair_alike(old_texts(set(olds)), new_texts(set(news)))
    for olds, news in list(lines.gaps()):
        if len(olds) == len(news):
            lines.pairs.update(zip(news, olds, strict=True))
    return lines.pairs


def in_place(pairs: Pairs) -> list[int]:
    """The most new lines that have kept their order. The other paired ones have moved."""
    tails: list[int] = []
    before: dict[int, int | None] = {}
    for line in sorted(pairs):
        length = bisect_left(tails, pairs[line], key=pairs.__getitem__)
        before[line] = tails[length - 1] if length else None
        tails[length : length + 1] = [line]
    kept, last = [], tails[-1] if tails else None
    while last is not None:
        kept.append(last)
        last = before[last]
    return kept[::-1]


class _Lines:
    def __init__(self, old_count: int, new_count: int) -> None:
        self.old_count, self.new_count = old_count, new_count
        self.pairs: Pairs = {}

    def left(self) -> tuple[list[int], list[int]]:
        taken = set(self.pairs.values())
        olds = [line for line in range(self.old_count) if line not in taken]
        return olds, [line for line in range(self.new_count) if line not in self.pairs]

    def gaps(self) -> Iterator[tuple[list[int], list[int]]]:
        """The unpaired old and new lines between each two lines that are in place."""
        taken = set(self.pairs.values())
        for (old_start, new_start), (old_stop, new_stop) in pairwise(self._anchors()):
            if old_stop - old_start > 1 and new_stop - new_start > 1:
                olds = [line for line in range(old_start + 1, old_stop) if line not in taken]
                yield olds, [n for n in range(new_start + 1, new_stop) if n not in self.pairs]

    def pair_unique(self, old: Sequence[int], new: Sequence[int]) -> None:
        olds, news = self.left()
        places = _unique(old, olds)
        for value, line in _unique(new, news).items():
            if value in places:
                self.pairs[line] = places[value]

    def pair_equal(
        self, old: Sequence[int], new: Sequence[int], olds: Iterable[int], news: Iterable[int]
    ) -> None:
        waiting: dict[int, deque[int]] = defaultdict(deque)
        for line in olds:
            waiting[old[line]].append(line)
        for line in news:
            if equal := waiting.get(new[line]):
                self.pairs[line] = equal.popleft()

    def pair_alike(self, old: Mapping[int, str], new: Mapping[int, str]) -> None:
        olds, anchors, offers = sorted(old), list(self._anchors()), []
        for line, text in new.items():
            old_start, new_start = anchors[bisect_left(anchors, line, key=lambda a: a[1]) - 1]
            expected = old_start + line - new_start
            at = bisect_left(olds, expected)
            near = {n: old[n] for n in olds[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS]}
            found = process.extract(text, near, scorer=fuzz.ratio, score_cutoff=MIN_LIKENESS)
            offers += [(-score, abs(n - expected), line, n) for _, score, n in found]
        taken = set()
        for *_, line, other in sorted(offers):
            if line not in self.pairs and other not in taken:
                self.pairs[line] = other
                taken.add(other)

    def _anchors(self) -> Iterator[tuple[int, int]]:
        yield -1, -1
        yield from ((self.pairs[line], line) for line in in_place(self.pairs))
        yield self.old_count, self.new_count


def _unique(values: Sequence[int], lines: Sequence[int]) -> dict[int, int]:
    """The line of each value that only one has. An empty text hashes to 0, and tells nothing."""
    counts = Counter(values[line] for line in lines)
    return {values[line]: line for line in lines if values[line] and counts[values[line]] == 1}
