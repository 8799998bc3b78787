"""Beam search over the phrases of a sentence, in any order within a limit.

Hypotheses that have translated equally many words share a stack. A stack is expanded whole, on
arrays: each way to go on gets a quick score, and the language models hear only the best of them.
"""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from multitext.engines.statistical.features import FEATURE, FOLLOWS, JUMPS, LANGUAGE, SWAPS
from multitext.engines.statistical.ngrams import (
    END,
    PADDING,
    START,
    Floats,
    Ids,
    LanguageModels,
    extended,
    suffix_keys,
)

LONGEST_SENTENCE = 62
"""The words that are translated are the bits of one integer."""
HEARD_PER_HYPOTHESIS = 10


@dataclass(frozen=True)
class Options:
    """The ways of translating spans of one sentence. Each word has at least one of its own."""

    starts: Ids
    stops: Ids
    targets: Ids
    features: Floats
    orientations: Floats


@dataclass(frozen=True)
class Arcs:
    """Hypotheses, each an earlier state and one more option."""

    score: Floats
    covered: Ids
    context: Ids
    parent: Ids
    option: Ids
    language: Floats
    distortion: Ids
    orientation: Floats

    def __getitem__(self, chosen: Any) -> "Arcs":
        return Arcs(*(array[chosen] for array in vars(self).values()))

    @classmethod
    def joined(cls, parts: list["Arcs"]) -> "Arcs":
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))


@dataclass(frozen=True)
class Lattice:
    """The arcs that lead to surviving states. State 0 is the start, and the last is the end."""

    options: Options
    arcs: Arcs
    firsts: Ids
    """The arcs into each state start here, best first, and end where the next state's start."""

    def paths(self, samples: int = 0, random: np.random.Generator | None = None) -> Ids:
        """Rows of arcs, padded with -1: the best path, then samples by their scores."""
        state_of = np.repeat(np.arange(len(self.firsts) - 1), np.diff(self.firsts))
        odds = np.exp(self.arcs.score - self.arcs.score[self.firsts[state_of]], dtype=np.float64)
        ladder = np.append(0, odds.cumsum())
        states, steps = np.full(1 + samples, len(self.firsts) - 2), []
        while states.any():
            first, last = self.firsts[states], self.firsts[states + 1]
            draws = np.append(0, random.random(samples) if random else [])
            rungs = ladder[first] + draws * (ladder[last] - ladder[first])
            arcs = np.clip(np.searchsorted(ladder, rungs, "right") - 1, first, last - 1)
            steps.append(np.where(states > 0, arcs, -1))
            states = np.where(states > 0, self.arcs.parent[arcs], 0)
        return np.array(steps[::-1]).T

    def features(self, paths: Ids) -> Floats:
        arcs = self.arcs[paths]
        features: Floats = self.options.features[arcs.option]
        features[..., LANGUAGE] = arcs.language
        features[..., FEATURE["distortion"]] = arcs.distortion
        features[..., FEATURE["orientation"]] = arcs.orientation
        total: Floats = (features * (paths >= 0)[..., None]).sum(1)
        return total

    def choices(self, path: Ids) -> list[int]:
        chosen: list[int] = self.arcs.option[path[path >= 0]].tolist()
        return chosen


class Search:
    def __init__(
        self, options: Options, models: LanguageModels, order: int, weights: Floats, limit: int
    ) -> None:
        self.options, self.models, self.order, self.limit = options, models, order, limit
        self.weights, self.length = weights, int(options.stops.max())
        self.sizes = options.stops - options.starts
        self.masks = ((1 << self.sizes) - 1) << options.starts
        self.counts = (options.targets != PADDING).sum(1)
        alone = self._language(np.zeros((len(self.sizes), order - 1), np.int64), slice(None))[0]
        self.guess = alone @ weights[LANGUAGE]
        # Scores count from the best that each word could get, so that hypotheses compare.
        own = options.features @ weights
        best = np.full(self.length, -np.inf)
        for offset in range(int(self.sizes.max())):
            long = self.sizes > offset
            np.maximum.at(
                best, options.starts[long] + offset, ((own + self.guess) / self.sizes)[long]
            )
        sums = np.append(0, best.cumsum())
        self.gain = (own - (sums[options.stops] - sums[options.starts])).astype(np.float32)

    def run(self, beam: int) -> Lattice:
        context = np.array([[PADDING] * (self.order - 2) + [START]])
        zero, nothing = np.zeros(1, np.int64), np.zeros(1, np.float32)
        silent = np.zeros((1, LANGUAGE.stop - LANGUAGE.start), np.float32)
        states = Arcs(nothing, zero, context, zero, zero - 1, silent, zero, nothing)
        stacks: list[list[Arcs]] = [[] for _ in range(self.length + 1)]
        kept, degrees, numbered = [states], [zero + 1], 0
        for done in range(self.length):
            if done and not stacks[done]:
                continue
            if done:
                numbered += len(states.score)
                states, arcs, degree = self._prune(Arcs.joined(stacks[done]), beam)
                kept.append(arcs)
                degrees.append(degree)
            grown = self._expand(states, numbered, beam)
            sizes = self.sizes[grown.option]
            for size in np.flatnonzero(np.bincount(sizes)).tolist():
                stacks[done + size].append(grown[sizes == size])
        kept.append(self._finish(Arcs.joined(stacks[-1])))
        degrees.append(zero + len(kept[-1].score))
        return Lattice(
            self.options, Arcs.joined(kept), np.append(0, np.concatenate(degrees).cumsum())
        )

    def _expand(self, states: Arcs, numbered: int, beam: int) -> Arcs:
        options, weights = self.options, self.weights
        gaps = _first_gap(states.covered)
        near = np.flatnonzero(
            (options.starts >= gaps.min()) & (options.starts <= gaps.max() + self.limit)
        )
        is_free = states.covered[:, None] & self.masks[near] == 0
        in_reach = (options.starts[near] == gaps[:, None]) | (
            options.stops[near] <= gaps[:, None] + self.limit + 1
        )
        parent, option = np.nonzero(is_free & in_reach)
        option = near[option]
        last_start, last_stop = self._last_span(states)
        starts, stops, gap, end = (
            options.starts[option],
            options.stops[option],
            gaps[parent],
            last_stop[parent],
        )
        # A jump ahead pays at once for the way back, and is refunded when it takes it.
        covered = states.covered[parent] | self.masks[option]
        distortion = np.abs(starts - end) + np.abs(stops - _first_gap(covered)) - np.abs(end - gap)
        turn = np.where(starts == end, FOLLOWS, np.where(stops == last_start[parent], SWAPS, JUMPS))
        orientation = options.orientations[option, turn]
        score = (
            states.score[parent] + self.gain[option] + weights[FEATURE["orientation"]] * orientation
        )
        score += weights[FEATURE["distortion"]] * distortion.astype(np.float32)

        best = _best(score + self.guess[option], beam * HEARD_PER_HYPOTHESIS)
        parent, option = parent[best], option[best]
        language, context = self._language(states.context[parent], option)
        score = score[best] + language @ weights[LANGUAGE]
        return Arcs(
            score,
            covered[best],
            context,
            parent + numbered,
            option,
            language,
            distortion[best],
            orientation[best],
        )

    def _last_span(self, states: Arcs) -> tuple[Ids, Ids]:
        has_begun = states.option >= 0
        return self.options.starts[states.option] * has_begun, self.options.stops[
            states.option
        ] * has_begun

    def _language(self, context: Ids, option: Ids | slice) -> tuple[Floats, Ids]:
        """The models' scores for each option after its context, and the context that it leaves."""
        text, counts = np.hstack([context, self.options.targets[option]]), self.counts[option]
        row, place = np.nonzero(np.arange(self.options.targets.shape[1]) < counts[:, None])
        starts = row * text.shape[1] + place
        scores = self.models.score(text.take(starts[:, None] + np.arange(self.order)))
        sums = np.column_stack([np.bincount(row, each, len(text)) for each in scores.T])
        ends = np.arange(len(text)) * text.shape[1] + counts
        return sums.astype(np.float32), text.take(ends[:, None] + np.arange(self.order - 1))

    def _prune(self, arcs: Arcs, beam: int) -> tuple[Arcs, Arcs, Ids]:
        """Merge what has the same future. Return the best states, their arcs, and how many each."""
        keys = extended(suffix_keys(arcs.context)[-1], arcs.covered)
        keys = extended(keys, self.options.stops[arcs.option])
        order = np.lexsort((-arcs.score, keys))
        is_first = np.append(True, np.diff(keys[order]) != 0)
        firsts, state = order[is_first], is_first.cumsum() - 1
        survives = np.zeros(len(firsts), bool)
        survives[_best(arcs.score[firsts], beam)] = True
        return arcs[firsts[survives]], arcs[order[survives[state]]], np.bincount(state)[survives]

    def _finish(self, arcs: Arcs) -> Arcs:
        ending = self.models.score(np.column_stack([arcs.context, np.full(len(arcs.score), END)]))
        arcs.language[:] += ending
        arcs.score[:] += ending @ self.weights[LANGUAGE]
        return arcs[np.argsort(-arcs.score, kind="stable")]


def _first_gap(covered: Ids) -> Ids:
    """The position of the first word that is not translated yet."""
    gaps: Ids = np.bitwise_count(covered & ~(covered + 1)).astype(np.int64)
    return gaps


def _best(scores: Floats, count: int) -> Ids:
    return (
        np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    )
