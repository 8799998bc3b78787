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


def measure_edits(segments: Iterable[Sequence[str]], reviews: int) -> Edits:
    """Compare each segment's successive versions, as far as it has any.

    Distances are Levenshtein's, in code points, and are averaged over the edited segments.
    """
    distances: list[list[int]] = [[] for _ in range(reviews)]
    count = 0
    for versions in segments:
        count += 1
        for found, (before, after) in zip(distances, pairwise(versions), strict=False):
            found.append(Levenshtein.distance(before, after))
    return Edits(count, [_summarize(number, found) for number, found in enumerate(distances, 1)])


def _summarize(number: int, distances: list[int]) -> RoundEdits:
    edits = [distance for distance in distances if distance]
    return RoundEdits(
        round=number,
        compared=len(distances),
        edited=len(edits),
        mean_distance=statistics.fmean(edits) if edits else 0.0,
        standard_error=statistics.stdev(edits) / math.sqrt(len(edits)) if len(edits) > 1 else 0.0,
    )
