"""Put into a file the fonts that its text needs, so that it draws anywhere."""

import re
from base64 import b64encode
from pathlib import Path

from multitext.corpus.plots.markup import Markup, element

FACE = re.compile(r"@font-face\s*\{[^}]*\}")
RANGE = re.compile(r"U\+([0-9A-F]+)(?:-([0-9A-F]+))?")
URL = re.compile(r'url\("([^"]+)"\)')


def styles_for(text: str, stylesheet: Path) -> str:
    """`stylesheet` is the site's `web/fonts.css`. Fonts for no letter of the text are left out."""
    letters = {ord(each) for each in set(text) if each.isalnum()}

    def inline(url: re.Match[str]) -> str:
        font = b64encode((stylesheet.parent / url[1]).read_bytes()).decode()
        return f'url("data:font/woff2;base64,{font}")'

    def embed(face: re.Match[str]) -> str:
        ranges = [(int(low, 16), int(high or low, 16)) for low, high in RANGE.findall(face[0])]
        is_needed = any(low <= letter <= high for low, high in ranges for letter in letters)
        return URL.sub(inline, face[0]) if is_needed else ""

    return FACE.sub(embed, stylesheet.read_text("utf-8"))


def standalone(plot: Markup, stylesheet: Path) -> str:
    """The plot as a file of its own."""
    rules = styles_for(plot, stylesheet) + "svg { font-family: var(--fonts); background: #fff; }"
    return plot.removesuffix("</svg>") + element("style", rules) + "</svg>\n"
