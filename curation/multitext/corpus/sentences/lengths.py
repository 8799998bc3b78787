"""Align two paragraphs' sentences by their lengths (Gale and Church 1993)."""

from collections.abc import Sequence
from itertools import accumulate
from math import erfc, log, sqrt

Cut = tuple[int, int]

# How often so many sentences are translated as so many. None is taken to be left out: lengths
# cannot tell that from a merger, and a wrong guess would lose text.
PRIORS = {
    (1, 1): 0.89,
    (2, 1): 0.045,
    (1, 2): 0.045,
    (2, 2): 0.011,
    (3, 1): 0.005,
    (1, 3): 0.005,
    (3, 2): 0.002,
    (2, 3): 0.002,
    (4, 1): 0.001,
    (1, 4): 0.001,
}
VARIANCE = 6.8
BAND = 30
"""How many sentences the two sides may drift apart. It keeps the time linear."""


def cuts_by_length(left: Sequence[int], right: Sequence[int]) -> list[Cut]:
    """How many sentences of each side lie before each cut, from (0, 0) to the ends."""
    # Scaled to the same total, since one language takes more letters than another.
    scale = max(sum(left), 1) / max(sum(right), 1)
    left_ends = [0, *accumulate(left)]
    right_ends = [0, *(each * scale for each in accumulate(right))]
    best: dict[Cut, tuple[float, Cut]] = {(0, 0): (0, (0, 0))}
    for i in range(len(left) + 1):
        low, high = (i - 1) * len(right) // len(left), (i + 1) * len(right) // len(left)
        for j in range(max(0, low - BAND), min(len(right), high + BAND) + 1):
            ways = []
            for (a, b), prior in PRIORS.items():
                if (before := (i - a, j - b)) in best:
                    sizes = left_ends[i] - left_ends[i - a], right_ends[j] - right_ends[j - b]
                    ways.append((best[before][0] - log(prior) + _surprise(*sizes), before))
            if ways:
                best[i, j] = min(ways)
    cuts = [(len(left), len(right))]
    while cuts[-1] != (0, 0):
        cuts.append(best[cuts[-1]][1] if cuts[-1] in best else (0, 0))
    return cuts[::-1]


def _surprise(left: float, right: float) -> float:
    deviation = abs(left - right) / sqrt(VARIANCE * max(1, (left + right) / 2))
    return -log(max(erfc(deviation / sqrt(2)), 1e-300))
