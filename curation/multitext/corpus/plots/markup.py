"""Build SVG and HTML in which text is always escaped.

Plots use attributes and no styles, so they can stand in a page under a strict content policy.
Their text takes the page's colour and fonts.
"""

from html import escape

import regex

from multitext.languages.codes import direction_of, html_tag

NOT_XML = regex.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
FONT_SIZE = 13


class Markup(str):
    """Safe as it is. Django's templates know this by `__html__`."""

    def __html__(self) -> str:
        return self


def element(name: str, *children: str, **attributes: object) -> Markup:
    """`font_size=12` is written as `font-size="12"`."""
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{_escaped(_value(value))}"'
        for key, value in attributes.items()
    )
    inside = "".join(each if isinstance(each, Markup) else _escaped(each) for each in children)
    return Markup(f"<{name}{written}>{inside}</{name}>")


def svg(title: str, width: int, height: int, *children: str) -> Markup:
    return element(
        "svg",
        element("title", title),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        class_="plot",
        role="img",
        direction="ltr",
        fill="currentColor",
        font_size=FONT_SIZE,
    )


def label(text: str, x: float, y: float, anchor: str, language: str = "") -> Markup:
    """`anchor` is the side of the text that lies at `x`: `left`, `middle` or `right`."""
    direction = direction_of(language) if language else "ltr"
    left, right = ("end", "start") if direction == "rtl" else ("start", "end")
    side = {"left": left, "right": right}.get(anchor, anchor)
    own = {"lang": html_tag(language), "direction": direction} if language else {}
    return element("text", text, x=x, y=y, text_anchor=side, **own)


def _value(value: object) -> str:
    return f"{round(value, 1):g}" if isinstance(value, float) else str(value)


def _escaped(text: str) -> str:
    return escape(NOT_XML.sub("\ufffd", text))
