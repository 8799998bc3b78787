"""The plots of a corpus's statistics and word vectors."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple
from unicodedata import category

from babel import Locale

from multitext.corpus.describing.statistics import LanguageStatistics
from multitext.corpus.describing.vectors import WordSpace
from multitext.corpus.plots.charts import bars, by_rank, histogram
from multitext.corpus.plots.maps import word_map
from multitext.corpus.plots.markup import Markup
from multitext.text.characters import to_notation

MAX_BARS = 20
TITLES = {
    "words": "Commonest words",
    "characters": "Commonest characters",
    "unseen": "Commonest words that the other corpus lacks",
    "lengths": "Segments by their number of words",
    "ratios": "Segments by their length ratio to the first language",
    "rare": "Types by how often they occur",
    "ranks": "Word frequency by rank",
    "scripts": "Letters by script",
    "map": "Map of the commonest words",
}


class Figure(NamedTuple):
    name: str
    """Fit for a file's name."""
    title: str
    svg: Markup


def figures_of(found: LanguageStatistics, titles: Mapping[str, str] = TITLES) -> Iterator[Figure]:
    """A page gives its own `titles`, translated. A plot that would be empty is left out."""

    def figure(name: str, plot: Callable[..., Markup], *data: object, **more: bool) -> Figure:
        return Figure(name, titles[name], plot(titles[name], *data, **more))

    listed = {
        "words": found.commonest,
        "characters": [(visible(each), count) for each, count in found.alphabet[:MAX_BARS]],
        "unseen": found.unseen.commonest if found.unseen else [],
    }
    for name, values in listed.items():
        if values:
            yield figure(name, bars, values[:MAX_BARS], found.language)
    for name, spread in {"lengths": found.word_lengths, "ratios": found.ratios}.items():
        if spread:
            yield figure(name, histogram, spread.histogram, is_open=True)
    if found.types:
        yield figure("rare", histogram, found.rarest)
        yield figure("ranks", by_rank, found.ranks)
    if found.scripts:
        names = Locale("en").scripts
        yield figure("scripts", bars, [(names[code], count) for code, count in found.scripts])


def visible(character: str) -> str:
    """A mark on a dotted circle, and a space or a control code by its number."""
    return f"◌{character}" if category(character)[0] == "M" else to_notation(character)


def maps_of(space: WordSpace, titles: Mapping[str, str] = TITLES) -> Iterator[Figure]:
    """The map of the commonest words, then one for each neighbourhood, titled with its word."""
    yield Figure("map", titles["map"], word_map(titles["map"], space.map, space.language))
    for number, each in enumerate(space.neighbourhoods, 1):
        yield Figure(f"near-{number}", each.word, word_map(each.word, each.map, space.language))
