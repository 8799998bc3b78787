"""The links of one pair of sentences: joining two directions, and the phrases that they allow."""

from collections import defaultdict
from collections.abc import Iterator

Links = set[tuple[int, int]]
"""Each a source word's position and a target word's."""
Span = tuple[int, int]
"""A start and a stop, as in a slice."""

NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


def grow_diag_final_and(forward: Links, backward: Links) -> Links:
    """Start from the links that both directions found, and add those of either that fit.

    First come the neighbours of a link that give a word its first partner, then any link between
    two words that still have none.
    """
    links = forward & backward
    doubtful = forward ^ backward
    sources, targets = {i for i, _ in links}, {j for _, j in links}

    def add(i: int, j: int) -> None:
        links.add((i, j))
        sources.add(i)
        targets.add(j)

    frontier = sorted(links)
    for source, target in frontier:  # it grows as it is walked
        for down, across in NEIGHBOURS:
            i, j = source + down, target + across
            if (i, j) in doubtful and not (i in sources and j in targets):
                add(i, j)
                frontier.append((i, j))
    for i, j in sorted(doubtful):
        if i not in sources and j not in targets:
            add(i, j)
    return links


def phrase_pairs(
    links: Links, longest_source: int, longest_target: int
) -> Iterator[tuple[Span, Span]]:
    """The spans that are linked to each other alone, and that begin and end with a linked word."""
    targets_of, sources_of = defaultdict(list), defaultdict(list)
    for i, j in sorted(links):
        targets_of[i].append(j)
        sources_of[j].append(i)
    for first in targets_of:
        reached: list[int] = []
        for last in range(first, first + longest_source):
            if last in targets_of:
                reached += targets_of[last]
                start, stop = min(reached), max(reached) + 1
                if stop - start <= longest_target and all(
                    first <= i <= last for j in range(start, stop) for i in sources_of[j]
                ):
                    yield (first, last + 1), (start, stop)
