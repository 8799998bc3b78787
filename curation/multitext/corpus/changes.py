"""How much a correction changed a corpus, by the measures of Öktem et al. (2025)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

import jiwer
from sacrebleu.metrics.bleu import BLEU

from multitext.corpus.ter import count_edits

BINS = 10
ORDERS = range(4)


@dataclass(frozen=True)
class Changes:
    """Percentages are over the changed segments, with the corrected text as the reference."""

    segments: int
    changed: int
    share_changed: float
    token_divergence: float
    histogram: list[int]
    """Changed segments by token divergence: up to 10%, above that up to 20%, and so on."""
    above_50: int
    above_80: int
    bleu: float
    ter: float
    wer: float
    cer: float
    ter_segments: int
    """How many of the changed segments TER was measured on."""


def token_divergence(original: str, corrected: str) -> Fraction:
    """The share of their distinct tokens that only one has. Exact, so that 80% is not above 80%."""
    old, new = set(original.split()), set(corrected.split())
    return Fraction(len(old ^ new), len(old | new) or 1)


class ChangeMeter:
    """Keeps sums only, so a corpus of any size passes through it."""

    def __init__(self, *, ter_every: int = 1) -> None:
        """TER is the slowest, so it may be measured on a sample."""
        self._ter_every = ter_every
        self._bleu = BLEU(tokenize="intl", effective_order=True)
        self._sums = Counter[str]()
        self._divergence = 0.0
        self._histogram = [0] * BINS

    def add(self, original: str, corrected: str) -> None:
        self._sums["segments"] += 1
        if original == corrected:
            return
        divergence = token_divergence(original, corrected)
        self._divergence += divergence
        self._histogram[max(ceil(divergence * BINS) - 1, 0)] += 1
        if self._sums["changed"] % self._ter_every == 0:
            old, new = original.lower().split(), corrected.lower().split()
            self._sums.update(ter_segments=1, ter=count_edits(old, new), ter_of=len(new))
        bleu = self._bleu.sentence_score(original, [corrected])
        self._sums.update(changed=1, length=bleu.sys_len, reference=bleu.ref_len)
        for n in ORDERS:
            self._sums.update({f"correct {n}": bleu.counts[n], f"total {n}": bleu.totals[n]})
        self._add_errors("wer", jiwer.process_words(corrected, original))
        self._add_errors("cer", jiwer.process_characters(corrected, original))

    def result(self) -> Changes:
        sums = self._sums
        correct, total = ([sums[f"{name} {n}"] for n in ORDERS] for name in ("correct", "total"))
        bleu = BLEU.compute_bleu(correct, total, sums["length"], sums["reference"], "exp")
        return Changes(
            segments=sums["segments"],
            changed=sums["changed"],
            share_changed=_percent(sums["changed"], sums["segments"]),
            token_divergence=_percent(self._divergence, sums["changed"]),
            histogram=list(self._histogram),
            above_50=sum(self._histogram[5:]),
            above_80=sum(self._histogram[8:]),
            bleu=bleu.score if sums["changed"] else 100.0,
            ter=_percent(sums["ter"], sums["ter_of"]),
            wer=_percent(sums["wer"], sums["wer_of"]),
            cer=_percent(sums["cer"], sums["cer_of"]),
            ter_segments=sums["ter_segments"],
        )

    def _add_errors(self, name: str, found: jiwer.WordOutput | jiwer.CharacterOutput) -> None:
        self._sums[name] += found.substitutions + found.deletions + found.insertions
        self._sums[f"{name}_of"] += found.substitutions + found.deletions + found.hits


def measure_changes(pairs: Iterable[Iterable[str]]) -> Changes:
    """Compare each original with its correction, verbatim."""
    meter = ChangeMeter()
    for original, corrected in pairs:
        meter.add(original, corrected)
    return meter.result()


def _percent(part: float, whole: int) -> float:
    """Errors against a reference without text count as 100%, as in sacreBLEU."""
    return 100 * part / whole if whole else 100.0 * bool(part)
