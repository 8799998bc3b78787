"""Statistics and word vectors as one HTML file that needs nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from multitext.corpus.describing.figures import Figure, figures_of, maps_of, visible
from multitext.corpus.describing.statistics import LanguageStatistics, Statistics
from multitext.corpus.describing.vectors import WordSpace
from multitext.corpus.plots.fonts import styles_for
from multitext.corpus.plots.markup import Markup, element
from multitext.languages.codes import direction_of, html_tag
from multitext.text.characters import name_of_characters

HEAD = Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">')
STYLES = Path(__file__).with_name("report.css")
Record = Mapping[str, object]


def summary(found: LanguageStatistics) -> dict[str, object]:
    """A language's line in a table."""
    return {
        "language": found.language,
        "segments": found.segments,
        "words": found.words,
        "types": found.types,
        "hapaxes": found.hapaxes,
        "characters": found.characters,
        "mean words": found.word_lengths and found.word_lengths.mean,
        "median ratio": found.ratios and found.ratios.median,
        "unseen words %": found.unseen and found.unseen.word_percent,
        "unseen types %": found.unseen and found.unseen.type_percent,
    }


def statistics_report(found: Statistics, fonts: Path) -> str:
    """`fonts` is the site's `web/fonts.css`."""
    sections = (part for each in found.languages for part in _language(each))
    return _page("Corpus statistics", [_table([*map(summary, found.languages)]), *sections], fonts)


def vectors_report(space: WordSpace, fonts: Path) -> str:
    whole, *parts = maps_of(space)
    body = [
        element(
            "p",
            f"{space.types:,} words have a vector. Words that lie close on a t-SNE map are used "
            "alike. Its axes and its long distances mean nothing. In a word's own map, the word "
            "is the large dot, its nearest words are filled dots, and its farthest are hollow.",
        ),
        _figure(whole),
    ]
    for each, part in zip(space.neighbourhoods, parts, strict=True):
        nearest = [{"word": _own(word, space.language), "cosine": c} for word, c in each.nearest]
        body += [
            element("h2", _own(each.word, space.language)),
            element("div", _table(nearest), element("figure", part.svg), class_="figures"),
        ]
    return _page(f"Word vectors of {space.language}", body, fonts)


def _language(found: LanguageStatistics) -> list[Markup]:
    parts = [element("h2", found.language)]
    if not found.segments:
        return [*parts, element("p", "There is no text.")]
    spreads = {
        "words": found.word_lengths,
        "characters": found.character_lengths,
        "ratio": found.ratios,
    }
    keys = ("min", "median", "mean", "p95", "max")
    lengths = [
        {"length": name} | {key: float(getattr(spread, key)) for key in keys}
        for name, spread in spreads.items()
        if spread
    ]
    words = [{"word": _own(word, found.language), "count": n} for word, n in found.commonest]
    alphabet = [
        {
            "name": name_of_characters(c),
            "character": _own(visible(c), found.language),
            "count": n,
        }
        for c, n in found.alphabet
    ]
    return [
        *parts,
        _table(lengths),
        element("div", *map(_figure, figures_of(found)), class_="figures"),
        element("details", element("summary", "Commonest words"), _table(words)),
        element("details", element("summary", "All characters"), _table(alphabet)),
    ]


def _page(title: str, body: Iterable[Markup], fonts: Path) -> str:
    content = element("body", element("h1", title), *body)
    styles = Markup(styles_for(content, fonts) + STYLES.read_text("utf-8"))
    head = element("head", HEAD, element("title", title), element("style", styles))
    return f"<!doctype html>\n{element('html', head, content, lang='en')}\n"


def _figure(figure: Figure) -> Markup:
    return element("figure", element("figcaption", figure.title), figure.svg)


def _own(text: str, language: str) -> Markup:
    return element("bdi", text, lang=html_tag(language), dir=direction_of(language))


def _table(records: Sequence[Record]) -> Markup:
    """A column without a value is left out."""
    keys = [k for first in records[:1] for k in first if any(r[k] is not None for r in records)]
    head = element("tr", *(element("th", key.capitalize(), scope="col") for key in keys))
    rows = (element("tr", *(element("td", _cell(each[key])) for key in keys)) for each in records)
    return element("figure", element("table", head, *rows))


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,}".removesuffix(".0")
    return value if isinstance(value, str) else ""
