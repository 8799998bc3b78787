"""A value over the steps of a training run."""

from collections.abc import Sequence
from math import ceil

from multitext.corpus.plots.charts import BOTTOM, GREEN, HEIGHT, LEFT, RIGHT, TOP, WIDTH, rule
from multitext.corpus.plots.markup import Markup, element, label, svg

MOST_POINTS = 200


def curve(title: str, points: Sequence[tuple[int, float]]) -> Markup:
    """The axis spans the values, since late gains are small. A dot marks the latest."""
    low, high = min(value for _, value in points), max(value for _, value in points)
    last, right = points[-1][0], RIGHT - 10

    def place(step: int, value: float) -> tuple[float, float]:
        share = (value - low) / (high - low) if high > low else 0.5
        return LEFT + (right - LEFT) * step / max(last, 1), BOTTOM - (BOTTOM - TOP) * share

    places = [place(*each) for each in points[:: -ceil(len(points) / MOST_POINTS)]]
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    levels = {low, (low + high) / 2, high}
    return svg(
        title,
        WIDTH,
        HEIGHT,
        *(shape for each in sorted(levels) for shape in rule(f"{each:.2f}", place(0, each)[1])),
        label("0", LEFT, BOTTOM + 18, "middle"),
        label(f"{last:,}", right, BOTTOM + 18, "middle"),
        element("polyline", points=line, fill="none", stroke=GREEN, stroke_width=2.5),
        element("circle", cx=places[0][0], cy=places[0][1], r=4, fill=GREEN),
    )
