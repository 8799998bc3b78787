"""Count the phrase pairs of aligned sentences, and score them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from math import log

import numpy as np

from multitext.corpus.phrases.links import Links, Span, phrase_pairs
from multitext.engines.statistical.features import FOLLOWS, JUMPS, OF_A_PAIR, SWAPS, default_weights
from multitext.engines.statistical.tokens import NUMBER

EXTRA_TARGET_WORDS = 2
SMOOTHING = 1.0
"""Added to the sightings of a phrase, so that a pair seen once is not certain."""
ORIENTATION_PRIOR = np.array([1.0, 0.25, 0.75])


@dataclass(frozen=True)
class Aligned:
    source: Sequence[str]
    target: Sequence[str]
    links: Links
    weight: float
    is_near: bool


@dataclass(frozen=True)
class Scored:
    """Phrase pairs in the order of their sources, and best first."""

    sources: list[str]
    targets: list[str]
    features: np.typing.NDArray[np.float32]
    orientations: np.typing.NDArray[np.float32]


class WordTable:
    """How likely each word of one side is, given the words that it is linked to."""

    def __init__(self) -> None:
        self.pairs, self.totals = Counter[tuple[str, str]](), Counter[str]()

    def count(self, given: Sequence[str], words: Sequence[str], links: Links) -> None:
        for word, partners in zip(words, _partners(given, words, links), strict=True):
            for partner in partners:
                self.pairs[partner, word] += 1
                self.totals[partner] += 1

    def sums(self, given: Sequence[str], words: Sequence[str], links: Links) -> list[float]:
        """Running sums of the words' log probabilities."""
        logs = (
            log(sum(self.pairs[p, word] / (self.totals[p] + 1) for p in partners) / len(partners))
            for word, partners in zip(words, _partners(given, words, links), strict=True)
        )
        return [0.0, *accumulate(logs)]


def _partners(given: Sequence[str], words: Sequence[str], links: Links) -> list[list[str]]:
    partners: list[list[str]] = [[] for _ in words]
    for i, j in sorted(links):
        partners[j].append(given[i])
    return [each or [""] for each in partners]


def score_phrases(
    corpus: Sequence[Aligned], longest: int, most: int, key: Callable[[str], str] = str
) -> Scored:
    """The best translations of each source phrase, whose words are compared by `key`."""
    sources: defaultdict[str, int] = defaultdict(lambda: len(sources))
    targets: defaultdict[str, int] = defaultdict(lambda: len(targets))
    rows = np.fromiter(
        ((sources[s], targets[t], *rest) for s, t, *rest in _sightings(corpus, longest, key)),
        np.dtype((np.float64, 9)),
    )
    source, target, weight, near, orientation, *lexical = rows.T
    codes, pair = np.unique(source.astype(int) << 32 | target.astype(int), return_inverse=True)
    source_of, target_of = codes >> 32, codes & 0xFFFFFFFF
    times, mass = np.bincount(pair), np.bincount(pair, weight)
    means = [np.bincount(pair, each) / times for each in lexical]
    features = np.column_stack([
        np.log(mass / (np.bincount(source_of, mass)[source_of] + SMOOTHING)),
        np.log(mass / (np.bincount(target_of, mass)[target_of] + SMOOTHING)),
        *means[:2],
        times == 1,
        np.bincount(pair, near) > 0,
        *means[2:],
    ])  # fmt: skip
    turns = np.bincount(pair * 3 + orientation.astype(int), minlength=3 * len(codes))
    turns = turns.reshape(-1, 3) + ORIENTATION_PRIOR
    # Words that stray are charged by their probabilities, and also earn the bonus for words.
    merit = features @ default_weights()[OF_A_PAIR] + features[:, 0]
    order = np.lexsort((-merit, source_of))
    rank = np.arange(len(order)) - np.searchsorted(source_of[order], source_of[order])
    kept = order[rank < most]
    source_names, target_names = list(sources), list(targets)
    return Scored(
        [source_names[each] for each in source_of[kept].tolist()],
        [target_names[each] for each in target_of[kept].tolist()],
        features[kept].astype(np.float32),
        np.log(turns / turns.sum(1, keepdims=True))[kept].astype(np.float32),
    )


Sighting = tuple[str, str, float, bool, int, float, float, int, int]


def _sightings(
    corpus: Sequence[Aligned], longest: int, key: Callable[[str], str]
) -> Iterator[Sighting]:
    forward, backward = WordTable(), WordTable()
    keyed = [(each, list(map(key, each.source)), _reversed(each.links)) for each in corpus]
    for each, source, mirrored in keyed:
        forward.count(source, each.target, each.links)
        backward.count(each.target, source, mirrored)
    for each, source, mirrored in keyed:
        target, links = each.target, each.links
        forwards = forward.sums(source, target, links)
        backwards = backward.sums(target, source, mirrored)
        loose_sources = _strays(len(source), {i for i, _ in links})
        loose_targets = _strays(len(target), {j for _, j in links})
        for (a, b), (c, d), share in _spans(links, loose_sources, loose_targets, longest):
            phrase, translation = source[a:b], target[c:d]
            if NUMBER not in phrase and NUMBER not in translation:
                follows = (a - 1, c - 1) in links or a == c == 0
                yield (
                    " ".join(phrase),
                    " ".join(translation),
                    each.weight * share,
                    each.is_near,
                    FOLLOWS if follows else SWAPS if (b, c - 1) in links else JUMPS,
                    forwards[d] - forwards[c],
                    backwards[b] - backwards[a],
                    loose_sources[b] - loose_sources[a],
                    loose_targets[d] - loose_targets[c],
                )


def _spans(
    links: Links, loose_sources: list[int], loose_targets: list[int], longest: int
) -> Iterator[tuple[Span, Span, float]]:
    """Each phrase pair, also with a stray word at its ends. The variants share one sighting."""
    longest_target = longest + EXTRA_TARGET_WORDS
    for source, target in phrase_pairs(links, longest, longest_target):
        targets = _widened(target, loose_targets, longest_target)
        for pair in product(_widened(source, loose_sources, longest), targets):
            yield *pair, 1 / len(targets)


def _widened(span: Span, loose: list[int], longest: int) -> list[Span]:
    start, stop = span
    starts = (start, start - 1) if start and loose[start] > loose[start - 1] else (start,)
    stops = (stop, stop + 1) if stop + 1 < len(loose) and loose[stop + 1] > loose[stop] else (stop,)
    return [(a, b) for a in starts for b in stops if b - a <= longest]


def _strays(length: int, linked: set[int]) -> list[int]:
    """Running counts of the words that are linked to none."""
    return [0, *accumulate(position not in linked for position in range(length))]


def _reversed(links: Links) -> Links:
    return {(j, i) for i, j in links}
