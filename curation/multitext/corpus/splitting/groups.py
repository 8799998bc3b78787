"""Rows that must stay in one split, because they share a sentence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from multitext.corpus.matching.grams import Numbers
from multitext.corpus.matching.keys import bare
from multitext.corpus.matching.near import near_pairs
from multitext.corpus.matching.passages import Passages, passages_of
from multitext.corpus.watching import Watcher
from multitext.languages.wording import worded

Links = tuple[Numbers, Numbers]


def group(count: int, links: Iterable[Links]) -> list[list[int]]:
    """The indexes of the rows that are linked, directly or through others, in the rows' order."""
    starts, ends = np.concatenate([np.empty((2, 0), np.int64), *map(np.stack, links)], axis=1)
    graph = coo_array((np.ones(len(starts), bool), (starts, ends)), (count, count))
    groups = defaultdict(list)
    for index, label in enumerate(connected_components(graph, directed=False)[1].tolist()):
        groups[label].append(index)
    return list(groups.values())


def equal(values: Sequence[str]) -> Links:
    """Link each row to the first with its value, unless that is empty."""
    first: dict[str, int] = {}
    ends = [first.setdefault(value, at) if value else at for at, value in enumerate(values)]
    return np.arange(len(values)), np.array(ends, np.int64)


def alike(texts: Sequence[str], similarity: int, watcher: Watcher) -> Iterator[Links]:
    """Link the rows whose texts are the same sentence, or near-duplicates."""
    keys = list(map(bare, watcher.track(texts, worded("Simplifying texts to compare them"))))
    yield equal(keys)
    holders = {key: index for index, key in enumerate(keys)}
    distinct = sorted(holders, key=len)
    rows = np.array([holders[key] for key in distinct], np.int64)
    for pairs in near_pairs(distinct, distinct, similarity, watcher):
        yield rows[pairs.longer], rows[pairs.shorter]


def holding(texts: Sequence[str], language: str, watcher: Watcher) -> Links:
    """Link each row to one whose sentence it holds word for word."""
    holders = {each: at for at, text in enumerate(texts) for each in passages_of(text, language)}
    passages = Passages(holders)
    links = [
        (at, holders[passage])
        for at, text in enumerate(watcher.track(texts, worded("Looking inside texts")))
        for passage in passages.within(text)
    ]
    starts, ends = np.array(links, np.int64).reshape(-1, 2).T
    return starts, ends
