"""How well a translation fits its source, by which words were seen to translate which.

Every count is taken less one. A pair that was learned from thus cannot vouch for itself, and its
rare words, which alignment has to link to something, say nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log
from pathlib import Path
from statistics import fmean, median
from typing import Self

import msgspec

from multitext.corpus.phrases.alignment import align
from multitext.corpus.phrases.links import Links
from multitext.corpus.phrases.sampling import sample_pairs
from multitext.corpus.phrases.stems import stems_of
from multitext.engines.material import Direction, Pair
from multitext.engines.statistical.tokens import Tokenizer, keys_of
from multitext.errors import RefusalError
from multitext.languages.wording import worded

FILE = "fit.json"
BY_CHANCE = 0.5
"""The share of a sound translation's words that no word of its source explains."""
UNSURE = 2
"""Added to a word's sightings, so that a rare one promises little."""
LENGTH_WEIGHT = 0.15
LENGTH_PADDING = 10
"""Characters added to both sides, since the lengths of very short texts differ widely."""
LEAST_SPREAD = 0.1

Stems = Sequence[str]
Lifts = dict[str, dict[str, float]]
"""For a stem, how many times likelier it makes each stem of the other language."""


class Fit(msgspec.Struct):
    forward: Lifts
    backward: Lifts
    ratio: float
    spread: float
    """The median of the log of a target's length over its source's, and its median deviation."""

    @classmethod
    def learn(cls, pairs: Iterable[Pair], direction: Direction) -> Self:
        texts = [(source.text, target.text) for source, target in sample_pairs(pairs)]
        stems = list(_stems(texts, direction))
        return cls.count(texts, ((*stems[n], links) for n, links in align(stems)))

    @classmethod
    def count(cls, pairs: Iterable[Pair], aligned: Iterable[tuple[Stems, Stems, Links]]) -> Self:
        met, sources, targets = Counter[Pair](), Counter[str](), Counter[str]()
        seen: set[tuple[int, str]] = set()
        for source, target, links in aligned:
            sides = {(0, " ".join(source)), (1, " ".join(target))}
            if seen.isdisjoint(sides):  # a copy of a pair must not vouch for it either
                met.update({(source[i], target[j]) for i, j in links})
                sources.update(set(source))
                targets.update(set(target))
            seen |= sides
        ratios = [_ratio(*pair) for pair in pairs] or [0]
        ratio = median(ratios)
        spread = max(median(abs(each - ratio) for each in ratios), LEAST_SPREAD)
        turned = {(target, source): count for (source, target), count in met.items()}
        return cls(_lifts(met, sources, targets), _lifts(turned, targets, sources), ratio, spread)

    def misfits(self, pairs: Sequence[Pair], direction: Direction) -> list[float]:
        return [
            _surprise(self.forward, source, target)
            + _surprise(self.backward, target, source)
            + LENGTH_WEIGHT * abs(_ratio(*pair) - self.ratio) / self.spread
            for pair, (source, target) in zip(pairs, _stems(pairs, direction), strict=True)
        ]


def save_fit(fit: Fit | None, folder: Path) -> None:
    (folder / FILE).write_bytes(msgspec.json.encode(fit))


def load_fit(folder: Path) -> Fit | None:
    """The first releases wrote models without one."""
    path = folder / FILE
    return msgspec.json.decode(path.read_bytes(), type=Fit) if path.exists() else None


def misfits_by(fit: Fit | None, pairs: Sequence[Pair], direction: Direction) -> list[float]:
    if fit is None:
        raise RefusalError(worded("This model is too old to judge translations. Train it again."))
    return fit.misfits(pairs, direction)


def _lifts(met: Mapping[Pair, int], given: Counter[str], seen: Counter[str]) -> Lifts:
    lifts: Lifts = defaultdict(dict)
    total = seen.total()
    for (cause, stem), count in sorted(met.items()):
        if count > 1:
            probability = (count - 1) / (given[cause] + UNSURE)
            lifts[cause][stem] = round(probability * total / seen[stem], 2)
    return dict(lifts)


def _surprise(lifts: Lifts, given: Stems, stems: Stems) -> float:
    """The mean log of how much likelier the stems are by chance than as a translation."""
    sums = dict.fromkeys(stems, 0.0)
    for each in dict.fromkeys(given):
        row = lifts.get(each, {})
        for stem in row.keys() & sums.keys():
            sums[stem] += row[stem]
    weight = (1 - BY_CHANCE) / max(len(given), 1)
    return -fmean([log(BY_CHANCE + weight * each) for each in sums.values() or [0]])


def _stems(pairs: Iterable[Pair], direction: Direction) -> Iterator[tuple[Stems, Stems]]:
    of_source, of_target = map(Tokenizer, direction)
    return ((stems_of(keys_of(of_source(s))), stems_of(keys_of(of_target(t)))) for s, t in pairs)


def _ratio(source: str, target: str) -> float:
    return log((len(target) + LENGTH_PADDING) / (len(source) + LENGTH_PADDING))
