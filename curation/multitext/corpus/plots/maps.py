"""Words as labelled dots."""

from collections.abc import Sequence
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
        places = [box for box in _beside(dot, text) if box.width <= 2 * min(box.x, side - box.x)]
        free = [box for box in places if not any(map(box.meets, taken))]
        for box in (free or (places if point.kind == Kind.WORD else []))[:1]:
            taken.append(box)
            shapes.append(label(text, box.x, box.y + 4, "middle", language))
    return svg(title, side, side, *shapes)


def _beside(dot: Box, text: str) -> list[Box]:
    """No font is at hand, so the width is a generous guess."""
    width = LETTER_WIDTH * size_of(text, LETTER_WEIGHTS) + 2
    aside, above = width / 2 + RADIUS + 2, LINE_HEIGHT / 2 + RADIUS + 1
    steps = [(0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)]
    return [Box(dot.x + x * aside, dot.y + y * above, width, LINE_HEIGHT) for x, y in steps]
