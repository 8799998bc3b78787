"""Sum up how often each value occurs, in memory that does not grow with the corpus."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, count

MAX_BINS = 24


@dataclass(frozen=True)
class Spread:
    min: float
    median: float
    mean: float
    p95: float
    """The 95th percentile."""
    max: float
    histogram: list[tuple[float, int]]
    """Where each bin starts, and its count. The last bin also holds all that is larger."""


def spread_of(counts: Counter[int], unit: int = 1) -> Spread | None:
    """From whole numbers, of which `unit` make one. Percentiles are by nearest rank."""
    if not counts:
        return None
    values = sorted(counts)
    reached = list(accumulate(counts[value] for value in values))
    median, p95, p99 = (values[bisect_left(reached, reached[-1] * p / 100)] for p in (50, 95, 99))
    width = _round_width(p99)
    bins = [0] * (p99 // width + 1)
    for value, times in counts.items():
        bins[min(value // width, len(bins) - 1)] += times
    mean = sum(value * times for value, times in counts.items()) / reached[-1]
    figures = (values[0], median, mean, p95, values[-1])
    low, median_, average, high, top = (round(each / unit, 2) for each in figures)
    return Spread(
        low, median_, average, high, top, [(n * width / unit, size) for n, size in enumerate(bins)]
    )


def _round_width(top: int) -> int:
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    return int(next(width for width in widths if top // width < MAX_BINS))
