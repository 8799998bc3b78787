"""How much each round of review changed a text."""

import math
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import Levenshtein


@dataclass(frozen=True)
class RoundEdits:
    round: int
    compared: int
    edited: int
    mean_distance: float
    standard_error: float


@dataclass(frozen=True)
class Edits:
    segments: int
    rounds: list[RoundEdits]


class EditMeter:
    """Distances are Levenshtein's, in code points, and are averaged over the edited segments."""

    def __init__(self, reviews: int) -> None:
        self._segments = 0
        self._distances: list[list[int]] = [[] for _ in range(reviews)]

    def add(self, reviews: Iterable[tuple[str, str]]) -> None:
        """One segment's text before and after each review, as far as it has got."""
        self._segments += 1
        for found, (before, after) in zip(self._distances, reviews, strict=False):
            found.append(Levenshtein.distance(before, after))

    def result(self) -> Edits:
        rounds = [_summarize(number, found) for number, found in enumerate(self._distances, 1)]
        return Edits(self._segments, rounds)


def measure_edits(segments: Iterable[Sequence[str]], reviews: int) -> Edits:
    """Compare each segment's successive versions."""
    meter = EditMeter(reviews)
    for versions in segments:
        meter.add(pairwise(versions))
    return meter.result()


def _summarize(number: int, distances: list[int]) -> RoundEdits:
    edits = [distance for distance in distances if distance]
    return RoundEdits(
        round=number,
        compared=len(distances),
        edited=len(edits),
        mean_distance=statistics.fmean(edits) if edits else 0.0,
        standard_error=statistics.stdev(edits) / math.sqrt(len(edits)) if len(edits) > 1 else 0.0,
    )
