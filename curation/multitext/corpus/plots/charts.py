"""Bars, histograms and a curve of frequency by rank. They are as wide as a phone."""

from collections.abc import Sequence
from math import ceil, log10

import regex

from multitext.corpus.plots.geometry import columns
from multitext.corpus.plots.markup import Markup, element, label, svg

# Mid tones, which show on a light page and on a dark one.
GREEN, RED, GREY = "#26907e", "#d9573b", "#85887f"
WIDTH, HEIGHT = 360, 210
LEFT, RIGHT, TOP, BOTTOM = 62, WIDTH - 22, 12, HEIGHT - 26
LINE = 24
LABEL_END, LONGEST_BAR = 130, 150
TOO_LONG = regex.compile(r"^(\X{15})\X{2}.*", regex.DOTALL)
MAX_TICKS = 6


def bars(title: str, values: Sequence[tuple[str, int]], language: str = "") -> Markup:
    """A line for each value, so that its label need not be turned."""
    shapes = []
    for number, bar in enumerate(columns(values).columns):
        y, length = number * LINE + 4, max(1.0, bar.height * LONGEST_BAR / 100)
        shapes += [
            label(shortened(bar.label), LABEL_END, y + 13, "right", language),
            _box(f"{bar.label}: {bar.value:,}", LABEL_END + 8, y, length, LINE - 7),
            label(f"{bar.value:,}", LABEL_END + 13 + length, y + 13, "left"),
        ]
    return svg(title, WIDTH, len(values) * LINE + 4, *shapes)


def histogram(title: str, bins: Sequence[tuple[float, int]], *, is_open: bool = False) -> Markup:
    """Each column is labelled with where it starts. The last of an open one has no end."""
    chart = columns([(f"{start:g}", count) for start, count in bins])
    across, up = (RIGHT - LEFT) / 100, (BOTTOM - TOP) / 100
    shapes = [*rule("0", BOTTOM), *rule(f"{chart.top:,}", TOP)]
    every = ceil(len(bins) / MAX_TICKS) if is_open else 1
    for number, each in enumerate(chart.columns):
        x, width, height = LEFT + each.x * across, each.width * across, each.height * up
        name = each.label + "+" * (is_open and number == len(bins) - 1)
        shapes.append(_box(f"{name}: {each.value:,}", x, BOTTOM - height, width, height))
        if not number % every:
            shapes.append(label(name, x + width / 2, BOTTOM + 18, "middle"))
    return svg(title, WIDTH, HEIGHT, *shapes)


def by_rank(title: str, frequencies: Sequence[tuple[int, int]]) -> Markup:
    """Both axes are logarithmic, on which Zipf's law is a straight line."""
    across, up = (ceil(log10(max(*values, 10))) for values in zip(*frequencies, strict=True))

    def place(rank: int, frequency: int) -> tuple[float, float]:
        x = LEFT + (RIGHT - LEFT) * log10(rank) / across
        return x, BOTTOM - (BOTTOM - TOP) * log10(frequency) / up

    points = " ".join("{:.1f},{:.1f}".format(*place(*each)) for each in frequencies)
    return svg(
        title,
        WIDTH,
        HEIGHT,
        *(shape for n in range(up + 1) for shape in rule(_power(n), place(1, 10**n)[1])),
        *(label(_power(n), place(10**n, 1)[0], BOTTOM + 18, "middle") for n in range(across + 1)),
        element("polyline", points=points, fill="none", stroke=GREEN, stroke_width=2.5),
    )


def shortened(text: str) -> str:
    return TOO_LONG.sub(r"\1…", text)


def _box(hint: str, x: float, y: float, width: float, height: float) -> Markup:
    return element("rect", element("title", hint), x=x, y=y, width=width, height=height, fill=GREEN)


def rule(text: str, y: float) -> list[Markup]:
    line = element("line", x1=LEFT, x2=RIGHT, y1=y, y2=y, stroke=GREY, stroke_opacity="0.4")
    return [line, label(text, LEFT - 6, y + 4, "right")]


def _power(exponent: int) -> str:
    return str(10**exponent) if exponent < 4 else "10" + "⁰¹²³⁴⁵⁶⁷⁸⁹"[exponent]
