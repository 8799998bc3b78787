"""A corpus in figures. `dataclasses.asdict` makes JSON of them, and `msgspec.convert` reads it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from multitext.corpus.cleaning.clean import _batches
from multitext.corpus.describing.census import Census
from multitext.corpus.describing.spreads import Spread, spread_of
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.languages.wording import grouped, worded

MAX_TOP = 1000
RAREST = 10
RANKS_SAMPLED = 60


@dataclass(frozen=True)
class Describing:
    top: int = 20
    """How many of the commonest words to list."""
    keep_case: bool = False
    """Whether `The` and `the` are two types."""

    def __post_init__(self) -> None:
        if not 1 <= self.top <= MAX_TOP:
            raise RefusalError(worded("List from 1 to {limit} words.", limit=grouped(MAX_TOP)))


@dataclass(frozen=True)
class Unseen:
    """What the other corpus lacks: its out-of-vocabulary rates on this one."""

    words: int
    types: int
    word_percent: float
    type_percent: float
    commonest: list[tuple[str, int]]


@dataclass(frozen=True)
class LanguageStatistics:
    language: str
    segments: int
    """Those that have a text."""
    words: int
    types: int
    hapaxes: int
    """The types that occur once."""
    characters: int
    word_lengths: Spread | None
    """Words in a segment."""
    character_lengths: Spread | None
    ratios: Spread | None
    """A segment's letters, divided by those of the first language."""
    commonest: list[tuple[str, int]]
    rarest: list[tuple[int, int]]
    """How many types occur once, twice and so on."""
    ranks: list[tuple[int, int]]
    """The frequency of the word at some ranks."""
    alphabet: list[tuple[str, int]]
    scripts: list[tuple[str, int]]
    unseen: Unseen | None


@dataclass(frozen=True)
class Statistics:
    segments: int
    languages: list[LanguageStatistics]


def describe(
    table: Table,
    options: Describing,
    watcher: Watcher = UNWATCHED,
    *,
    against: Table | None = None,
) -> Statistics:
    """`against` is the corpus whose vocabulary is known, such as the training split."""
    known: dict[str, Census] = {}
    if against:
        if not (shared := [each for each in table.columns if each in against.columns]):
            raise RefusalError(
                worded(
                    "The other corpus has none of {names}, so no word can be known.",
                    names=", ".join(table.columns),
                )
            )
        _, known = _count(against, shared, options, watcher, worded("Reading the other corpus"))
    segments, found = _count(table, table.columns, options, watcher, worded("Counting"))
    return Statistics(
        segments,
        [_sum_up(code, each, known.get(code), options.top) for code, each in found.items()],
    )


def _count(
    table: Table, languages: Sequence[str], options: Describing, watcher: Watcher, stage: str
) -> tuple[int, dict[str, Census]]:
    found = {language: Census(options.keep_case) for language in languages}
    total = 0
    for batch in _batches(watcher.track(table.rows, stage)):
        total, first = total + len(batch), None
        for language, census in found.items():
            at = table.columns.index(language)
            letters = census.add([row.texts[at] for row in batch], first)
            first = letters if first is None else first
    return total, found


def _sum_up(language: str, census: Census, known: Census | None, top: int) -> LanguageStatistics:
    frequencies = sorted(census.words.values(), reverse=True)
    types_with = Counter(frequencies)
    return LanguageStatistics(
        language=language,
        segments=census.word_lengths.total(),
        words=census.words.total(),
        types=len(frequencies),
        hapaxes=types_with[1],
        characters=census.characters.total(),
        word_lengths=spread_of(census.word_lengths),
        character_lengths=spread_of(census.character_lengths),
        ratios=spread_of(census.ratios, unit=100),
        commonest=census.words.most_common(top),
        rarest=[(times, types_with[times]) for times in range(1, RAREST + 1)],
        ranks=[(rank, frequencies[rank - 1]) for rank in _ranks(len(frequencies))],
        alphabet=census.characters.most_common(),
        scripts=census.scripts(),
        unseen=_unseen(census.words, known.words, top) if known else None,
    )


def _ranks(types: int) -> list[int]:
    return sorted({round(r) for r in np.geomspace(1, types, RANKS_SAMPLED)}) if types else []


def _unseen(found: Counter[str], known: Counter[str], top: int) -> Unseen:
    new = Counter({word: times for word, times in found.items() if word not in known})
    return Unseen(
        words=new.total(),
        types=len(new),
        word_percent=round(100 * new.total() / (found.total() or 1), 2),
        type_percent=round(100 * len(new) / (len(found) or 1), 2),
        commonest=new.most_common(top),
    )
