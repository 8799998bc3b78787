"""Tune the weights on the dev set, by minimum risk.

Each round translates the dev set and adds sampled translations to a pool. The weights are then
moved to where the pool's expected score is highest. A longer output raises chrF++ by itself, so
the aim counts BLEU too, and holds the length to that of the references.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log

import numpy as np
from scipy.optimize import approx_fprime, minimize

from multitext.engines.evaluation import Tally
from multitext.engines.interface import SAMPLES_SHOWN, Report, Run
from multitext.engines.material import Pair
from multitext.engines.statistical.features import FEATURE
from multitext.engines.statistical.translator import Translator
from multitext.engines.statistical.workers import map_with
from multitext.languages.wording import worded

Array = np.typing.NDArray[np.float64]

SAMPLES = 30
BLEU_WORTH = 1.5
LENGTH_COST = 400
CAUTION = 0.05
"""The cost of moving the weights, which are trustworthy only near where the pool was drawn."""
STARTS_AT, ENDS_AT = 0.3, 0.95
ROUNDS_TO_FINISH = 2.5
"""A round, the last fit of the length and scoring the model take about so many rounds' time."""
LENGTH_SAMPLE, LENGTH_STEPS = 200, 3
USUAL_SLOPE = 0.4
"""How the logarithm of the output's length grows with the bonus for a word."""


@dataclass(frozen=True)
class Candidates:
    """One sentence's translations in one round, best first."""

    texts: list[str]
    features: Array
    statistics: Array


def tune(translator: Translator, dev: Sequence[Pair], run: Run) -> None:
    model, tally = translator.model, Tally()
    rounds = model.settings.tuning_rounds
    dev = _evenly(dev, model.settings.tuning_sentences)
    pool: list[list[Candidates]] = [[] for _ in dev]
    seconds = 0.0
    for round in range(rounds):
        if run.seconds_left <= ROUNDS_TO_FINISH * seconds:
            run.report(
                Report(
                    worded(
                        "Time is up, after {round} of {rounds} tuning rounds.",
                        round=round,
                        rounds=rounds,
                    ),
                    ENDS_AT,
                )
            )
            break
        start = time.monotonic()
        _fit_length(translator, _evenly(dev, LENGTH_SAMPLE), tolerance=0.03)
        tasks = ((*pair, (run.seed, round, n)) for n, pair in enumerate(dev))
        found = map_with(translator, _candidates, tasks)
        scores = tally.scores(np.sum([each.statistics[0] for each in found], 0))
        progress = STARTS_AT + (ENDS_AT - STARTS_AT) * (round + 1) / rounds
        samples = [each.texts[0] for each in found[:SAMPLES_SHOWN]]
        run.report(
            Report(
                worded("Tuning, round {round}.", round=round + 1),
                progress,
                round + 1,
                scores,
                samples,
            )
        )
        for known, new in zip(pool, found, strict=True):
            known.append(new)
        model.weights = _Pool(pool, tally).better(model.weights.astype(float)).astype(np.float32)
        seconds = time.monotonic() - start
    if seconds:
        _fit_length(translator, dev, tolerance=0.01)


def _evenly(pairs: Sequence[Pair], most: int) -> Sequence[Pair]:
    return pairs[:: ceil(len(pairs) / most)]


def _fit_length(translator: Translator, pairs: Sequence[Pair], tolerance: float) -> None:
    """Move the bonus for a word until the output is as long as the references, by secants.

    This takes real decoding: the pool holds too few translations that are longer or shorter.
    """
    weights, bonus = translator.model.weights, FEATURE["words"]
    sources, references = zip(*pairs, strict=True)
    slope, step, before = USUAL_SLOPE, 0.0, 0.0
    for _ in range(LENGTH_STEPS):
        output = map_with(translator, Translator.translate, sources)
        misfit = log((sum(map(len, output)) + 1) / sum(map(len, references)))
        if abs(misfit) <= tolerance:
            return
        if step:
            slope = max((misfit - before) / step, USUAL_SLOPE / 2)
        step, before = float(np.clip(-misfit / slope, -1, 1)), misfit
        weights[bonus] += step


def _candidates(translator: Translator, task: tuple[str, str, Sequence[int]]) -> Candidates:
    source, reference, seed = task
    found = translator.candidates(source, SAMPLES, seed)
    return Candidates(list(found), np.array(list(found.values())), Tally().of(found, reference))


def _aim(tally: Tally, sums: Array) -> float:
    scores = tally.scores(sums)
    misfit = log(max(scores["length_ratio"], 0.01))
    return scores["chrf++"] + BLEU_WORTH * scores["bleu"] - LENGTH_COST * misfit**2


class _Pool:
    def __init__(self, sentences: Sequence[Sequence[Candidates]], tally: Tally) -> None:
        sizes = [sum(len(each.texts) for each in rounds) for rounds in sentences]
        self.tally, self.starts = tally, np.cumsum([0, *sizes[:-1]])
        self.sentence = np.repeat(np.arange(len(sizes)), sizes)
        every = [each for rounds in sentences for each in rounds]
        self.features = np.concatenate([each.features for each in every]).astype(float)
        self.features -= (self._sums(self.features) / np.array(sizes)[:, None])[self.sentence]
        self.statistics = np.concatenate([each.statistics for each in every])
        self.spread = self.features.std(0) + 0.1

    def better(self, weights: Array) -> Array:
        start = weights * self.spread
        found = minimize(self._risk, start, (start,), "L-BFGS-B", jac=True, options={"maxiter": 40})
        return np.asarray(found.x / self.spread)

    def _risk(self, scaled: Array, start: Array) -> tuple[float, Array]:
        scores = self._behind_the_best(scaled / self.spread)
        odds = np.exp(scores)
        shares = odds / self._sums(odds)[self.sentence]
        sums = shares @ self.statistics
        gains = self.statistics @ approx_fprime(sums, lambda at: _aim(self.tally, at), 1e-3)
        gains -= self._sums(shares * gains)[self.sentence]
        slope, moved = (shares * gains) @ self.features / self.spread, scaled - start
        return CAUTION * float(moved @ moved) - _aim(self.tally, sums), 2 * CAUTION * moved - slope

    def _behind_the_best(self, weights: Array) -> Array:
        scores = self.features @ weights
        behind: Array = scores - np.maximum.reduceat(scores, self.starts)[self.sentence]
        return behind

    def _sums(self, values: Array) -> Array:
        return np.add.reduceat(values, self.starts)
