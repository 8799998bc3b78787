"""Find where terms stand in a text, and choose the few that are worth a translator's glance."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from rapidfuzz import fuzz

from multitext.glossary.matching.function_words import is_function_word
from multitext.glossary.matching.inflection import plain, shapes_of
from multitext.text.words import WORD, fold

MAX_AGREED = 30
MAX_FOUND = 12
"""Dictionary entries fill up to this number, after the agreed terms."""
MAX_SENSES = 3


@dataclass(frozen=True)
class FoundTerm:
    found: str
    """As it stands in the text."""
    source: str
    target: str
    note: str
    discouraged: list[str]
    required: bool


class Candidate(NamedTuple):
    pattern: list[str]
    source: str
    target: str
    note: str
    discouraged: list[str]
    required: bool


class Place(NamedTuple):
    """A run of a text's words that agreed terms, or else dictionary entries, match."""

    required: bool
    start: int
    end: int


class Finder:
    """Holds texts in one language. `keys` names the patterns that they could match."""

    def __init__(self, texts: Sequence[str], language: str) -> None:
        self._language = language
        self._texts = texts
        self._words = [list(WORD.finditer(text)) for text in texts]
        distinct = {word[0] for words in self._words for word in words}
        self._shapes = {word: shapes_of(word, language) for word in distinct}
        self.keys = sorted(set().union(*self._shapes.values()))

    def find(self, candidates: Mapping[str, Sequence[Candidate]]) -> list[list[FoundTerm]]:
        """Take the candidates by key, and give each text's terms."""
        return [_choose(self._places(index, candidates)) for index in range(len(self._texts))]

    def _places(
        self, index: int, candidates: Mapping[str, Sequence[Candidate]]
    ) -> dict[Place, list[FoundTerm]]:
        text, words = self._texts[index], self._words[index]
        is_slight = [is_function_word(word[0], self._language) for word in words]
        places = defaultdict(list)
        for start, each in _matches([self._shapes[word[0]] for word in words], candidates):
            end = start + len(each.pattern)
            if each.required or not all(is_slight[start:end]):
                found = text[words[start].start() : words[end - 1].end()]
                places[Place(each.required, start, end)].append(FoundTerm(found, *each[1:]))
        return places


def _matches(
    shapes: Sequence[set[str]], candidates: Mapping[str, Sequence[Candidate]]
) -> Iterator[tuple[int, Candidate]]:
    for position, keys in enumerate(shapes):
        for key in keys:
            for each in candidates.get(key, ()):
                start = position - each.pattern.index(key)
                window = shapes[start : start + len(each.pattern)] if start >= 0 else []
                if len(window) == len(each.pattern) and all(
                    word in allowed for word, allowed in zip(each.pattern, window, strict=True)
                ):
                    yield start, each


def _choose(places: Mapping[Place, list[FoundTerm]]) -> list[FoundTerm]:
    """Agreed terms, then dictionary entries, each in the text's order."""

    def priority(place: Place) -> tuple[bool, int, int, int]:
        # Among single words, the long ones tend to be the rare ones.
        letters = len(places[place][0].found)
        return not place.required, place.start - place.end, -letters, place.start

    chosen: dict[tuple[str, str], tuple[Place, FoundTerm]] = {}
    covered: set[int] = set()
    for place in sorted(places, key=priority):
        room = MAX_AGREED if place.required else MAX_FOUND
        span = range(place.start, place.end)
        if len(chosen) < room and not covered.issuperset(span):
            covered.update(span)
            for term in _closest(places[place])[: room - len(chosen)]:
                chosen.setdefault((fold(term.source), fold(term.target)), (place, term))
    in_order = sorted(chosen.values(), key=lambda each: (not each[0].required, each[0].start))
    return [term for _, term in in_order]


def _closest(terms: Sequence[FoundTerm]) -> list[FoundTerm]:
    """Of the terms that match in one place, the senses of the one spelt most like the text."""
    found = fold(terms[0].found)
    senses = sorted({(term.source, term.target): term for term in terms}.items())
    spelling = max((fold(source) for (source, _), _ in senses), key=partial(_likeness, found))
    closest = [term for _, term in senses if fold(term.source) == spelling]
    return closest if terms[0].required else closest[:MAX_SENSES]


def _likeness(found: str, source: str) -> float:
    return fuzz.ratio(found, source) + fuzz.ratio(plain(found), plain(source))
