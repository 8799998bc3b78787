"""Words as labelled dots."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import sqrt
from typing import NamedTuple

from multitext.checks.likeness import size_of
from multitext.checks.rules import LETTER_WEIGHTS
from multitext.corpus.describing.vectors import Kind, Point
from multitext.corpus.plots.charts import GREEN, GREY, RED, WIDTH, shortened
from multitext.corpus.plots.markup import Markup, element, label, svg

MARGIN = 30
ROOM_PER_WORD = 64
LETTER_WIDTH, LINE_HEIGHT, RADIUS = 8, 17, 3
GAPS = (5, 16, 30, 46)
WAYS = [(0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)]
# A far word's dot is hollow, so that colour is not the only sign.
DOTS = {
    Kind.WORD: {"fill": RED, "r": RADIUS + 2},
    Kind.NEAR: {"fill": GREEN, "r": RADIUS},
    Kind.FAR: {"fill": "none", "stroke": GREY, "stroke_width": 1.5, "r": RADIUS},
}


class Box(NamedTuple):
    x: float
    """Of its middle, as is `y`."""
    y: float
    width: float
    height: float

    def lies_within(self, side: float) -> bool:
        return all(
            size <= 2 * min(middle, side - middle)
            for middle, size in ((self.x, self.width), (self.y, self.height))
        )

    def meets(self, other: "Box") -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )


def word_map(title: str, points: Sequence[Point], language: str) -> Markup:
    """A label goes where it hides nothing. A dot without room for one names its word on hover."""
    side = max(WIDTH, round(ROOM_PER_WORD * sqrt(len(points))))
    inner = side - 2 * MARGIN
    dots = [Box(MARGIN + p.x * inner, MARGIN + p.y * inner, RADIUS, RADIUS) for p in points]
    taken, shapes = dots.copy(), []
    for point, dot in zip(points, dots, strict=True):
        hint, text = element("title", point.word), shortened(point.word)
        shapes.append(element("circle", hint, cx=dot.x, cy=dot.y, **DOTS[point.kind]))
        for box, tie in _places(dot, text):
            if box.lies_within(side) and not any(map(box.meets, taken)):
                taken.append(box)
                shapes += [label(text, box.x, box.y + 4, "middle", language), tie]
                break
    return svg(title, side, side, *reversed(shapes))  # the first words on top


def _places(dot: Box, text: str) -> Iterator[tuple[Box, Markup]]:
    """The nearest first, and with a line to the dot those that are not beside it."""
    width = LETTER_WIDTH * size_of(text, LETTER_WEIGHTS) + 2  # a generous guess, without a font
    for gap, (across, down) in product(GAPS, WAYS):
        x, y = dot.x + across * gap, dot.y + down * gap
        box = Box(x + across * width / 2, y + down * LINE_HEIGHT / 2, width, LINE_HEIGHT)
        tie = element("line", x1=dot.x, y1=dot.y, x2=x, y2=y, stroke=GREY, stroke_width=0.5)
        yield box, Markup() if gap == GAPS[0] else tie
