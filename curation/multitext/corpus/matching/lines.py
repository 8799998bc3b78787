"""Match the lines of a file with those of a reference."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from multitext.corpus.matching.assignment import closest_pairs
from multitext.corpus.matching.keys import bare
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.text.typed import is_blank

Pairs = dict[int, int]


def match_lines(
    reference: Sequence[str], lines: Sequence[str], percent: int, watcher: Watcher = UNWATCHED
) -> Pairs:
    """The index of the line for each reference line that has one. Blank lines match nothing.

    Identical lines go first: by the triangle inequality, parting them never saves an edit.
    """
    stages: list[Callable[[list[str], list[str]], Pairs]] = [
        _identical,
        partial(closest_pairs, percent=percent, watcher=watcher),
        # Capitals or quotes take many edits in a short line, and leave it the same sentence.
        lambda left, right: _identical(list(map(bare, left)), list(map(bare, right))),
    ]
    pairs: Pairs = {}
    rows = [row for row, text in enumerate(reference) if not is_blank(text)]
    columns = set(range(len(lines)))
    for stage in stages:
        free = sorted(columns)
        found = stage([reference[row] for row in rows], [lines[column] for column in free])
        pairs |= {rows[row]: free[column] for row, column in found.items()}
        rows = [row for row in rows if row not in pairs]
        columns.difference_update(pairs.values())
    return _swapped(_in_order(_swapped(_in_order(pairs, reference)), lines))


def _identical(left: Sequence[str], right: Sequence[str]) -> Pairs:
    places = defaultdict(list)
    for column in reversed(range(len(right))):
        places[right[column]].append(column)
    return {row: places[text].pop() for row, text in enumerate(left) if places.get(text)}


def _in_order(pairs: Pairs, texts: Sequence[str]) -> Pairs:
    """Give the copies of a repeated text their partners in file order, which costs no edit."""
    last = {text: index for index, text in enumerate(texts)}
    copies = defaultdict(list)
    for index in [index for index, text in enumerate(texts) if last[text] != index]:
        copies[last[texts[index]]].append(index)
    for final, earlier in copies.items():
        indexes = [*earlier, final]
        partners = sorted(pairs.pop(index) for index in indexes if index in pairs)
        pairs.update(zip(indexes, partners, strict=False))
    return pairs


def _swapped(pairs: Pairs) -> Pairs:
    return dict(zip(pairs.values(), pairs, strict=True))
