"""Scores by sacreBLEU, with what one needs to judge them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import ne
from typing import Any

import msgspec
import numpy as np
from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF
from sacrebleu.metrics.ter import TER
from sacrebleu.significance import PairedTest

from multitext.corpus.ter import count_edits
from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded, worded_plural

RESAMPLES = 1000
NAMES = {"bleu": "BLEU", "chrf++": "chrF++", "ter": "TER"}


class Scores(msgspec.Struct, frozen=True, rename={"chrf": "chrf++"}):
    segments: int
    bleu: float
    chrf: float
    ter: float
    length_ratio: float
    """The output's characters over the references'. A longer output raises chrF++ by itself."""
    unrelated: dict[str, float]
    """What each reference scores against another one: real text that translates nothing."""
    intervals: dict[str, float]
    """Half the width of each score's 95% confidence interval, by bootstrap."""
    signatures: dict[str, str]


def evaluate(hypotheses: Sequence[str], references: Sequence[str]) -> Scores:
    _check_lengths(hypotheses, references)
    metrics = _metrics()
    found: dict[str, Any] = {
        name: metric.corpus_score(hypotheses, [references], RESAMPLES)
        for name, metric in metrics.items()
    }
    half = len(references) // 2
    unrelated = quick_scores([*references[half:], *references[:half]], references) if half else {}
    return Scores(
        segments=len(references),
        bleu=found["bleu"].score,
        chrf=found["chrf++"].score,
        ter=found["ter"].score,
        length_ratio=sum(map(len, hypotheses)) / sum(map(len, references)),
        unrelated={name: unrelated[name] for name in metrics if name in unrelated},
        intervals={name: float(score._ci) for name, score in found.items()},
        signatures={name: str(metric.get_signature()) for name, metric in metrics.items()},
    )


def quick_scores(hypotheses: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """`bleu`, `chrf++` and `length_ratio`, for a training curve."""
    tally = Tally()
    rows = [tally.of([each], text)[0] for each, text in zip(hypotheses, references, strict=True)]
    return tally.scores(np.sum(rows, 0))


def significance(
    baseline: Sequence[str],
    others: Sequence[Sequence[str]],
    references: Sequence[str],
    corrected: Sequence[str] | None = None,
) -> list[dict[str, float]]:
    """For each output, the p-values of its differences from the baseline, by paired bootstrap.

    Given `corrected` references, the others are scored on those, and the baseline is not.
    """
    systems = [("the baseline", baseline), *((f"output {n}", o) for n, o in enumerate(others, 1))]
    for _, lines in systems:
        _check_lengths(lines, references)
    metrics = _metrics()
    test = PairedTest(systems, metrics, [references], "bs", RESAMPLES, n_jobs=1)
    test.references = [corrected or references]  # the baseline has been counted by now
    columns: list[Any] = list(test()[1].values())[1:]
    scored = list(zip(baseline, references, strict=True))
    pairs = (zip(output, corrected or references, strict=True) for output in others)
    differing = [sum(map(ne, scored, each)) for each in pairs]
    return [
        {
            metric: _p_value(column[row], column[0], count)
            for metric, column in zip(metrics, columns, strict=True)
        }
        for row, count in enumerate(differing, 1)
    ]


def _p_value(result: Any, baseline: Any, differing: int) -> float:
    """sacreBLEU gives its lowest to equal scores, and to a few segments that all lean one way."""
    if result.score == baseline.score:
        return 1.0
    all_one_way_by_chance = 0.5 ** (differing - 1)
    return float(max(result.p_value, all_one_way_by_chance))


class Tally:
    """The counts behind BLEU and chrF++. They add up over sentences, and may be fractions."""

    BLEU_COUNTS = 10

    def __init__(self) -> None:
        self._bleu, self._chrf = _metrics()["bleu"], _metrics()["chrf++"]

    def of(self, hypotheses: Iterable[str], reference: str) -> np.typing.NDArray[np.float64]:
        """A row for each translation of one sentence."""
        known = [
            (each, each._cache_references([[reference]])[0]) for each in (self._bleu, self._chrf)
        ]
        rows = []
        for text in hypotheses:
            rows.append([len(text), len(reference)])
            for metric, wanted in known:
                rows[-1] += metric._compute_segment_statistics(
                    metric._preprocess_segment(text), wanted
                )
        return np.array(rows, float)

    def scores(self, sums: np.typing.NDArray[np.float64]) -> dict[str, float]:
        length, wanted, *counts = sums.tolist()
        return {
            "bleu": self._bleu._compute_score_from_stats(counts[: self.BLEU_COUNTS]).score,
            "chrf++": self._chrf._compute_score_from_stats(counts[self.BLEU_COUNTS :]).score,
            "length_ratio": length / wanted,
        }


class _PlainFloats(Metric):
    """sacreBLEU's bootstrap fails on a poor output: it mixes NumPy's scores with plain zeros."""

    def _compute_score_from_stats(self, stats: list[Any]) -> Any:
        found = super()._compute_score_from_stats(stats)  # type: ignore[safe-super]
        found.score = float(found.score)
        return found


class _Bleu(_PlainFloats, BLEU): ...


class _Chrf(_PlainFloats, CHRF): ...


class _Ter(_PlainFloats, TER):
    def _compute_segment_statistics(self, hypothesis: str, ref_kwargs: Any) -> list[float]:
        return list(_edits(hypothesis, tuple(ref_kwargs["ref_words"][0])))


@lru_cache(maxsize=2**15)
def _edits(hypothesis: str, reference: tuple[str, ...]) -> tuple[float, float]:
    """TER takes most of the time, and a comparison asks for most lines several times."""
    return count_edits(hypothesis.split(), list(reference)), len(reference)


def _metrics() -> dict[str, Metric]:
    bleu = _Bleu(tokenize="intl", force=True)
    return {"bleu": bleu, "chrf++": _Chrf(word_order=2), "ter": _Ter()}


def _check_lengths(lines: Sequence[str], references: Sequence[str]) -> None:
    if len(lines) != len(references):
        raise RefusalError(
            worded_plural(
                "An output has {count} line but its references have {references}. They must "
                "be equally long.",
                "An output has {count} lines but its references have {references}. They "
                "must be equally long.",
                len(lines),
                references=grouped(len(references)),
            )
        )
    if not any(map(str.strip, references)):
        raise RefusalError(worded("The references hold no text."))
