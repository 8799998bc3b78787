"""The steps that drop a row for what its texts are like."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from zlib import crc32

import numpy as np

from multitext.checks.conventions import Check
from multitext.checks.findings import Source, Subject, compiled
from multitext.checks.likeness import copied_source
from multitext.checks.rules import foreign_letter
from multitext.corpus.cleaning.steps import Batch, Faults, Filter, Knowledge
from multitext.corpus.counting import Unit, Weights, weights_by
from multitext.errors import RefusalError
from multitext.languages.wording import worded, worded_plural
from multitext.text.scripts import LETTER
from multitext.text.typed import is_blank

Judge = Callable[[Batch], Faults]


@dataclass(frozen=True)
class Empty(Filter):
    """Drop rows that lack a text."""

    name = "empty"

    def judge(self, languages: Sequence[str], knowledge: Knowledge) -> Judge:
        def faults(batch: Batch) -> Faults:
            for language in languages:
                for at, text in enumerate(batch.texts[language]):
                    if not text[:1].isalnum() and is_blank(text):
                        yield at, worded("no {language}", language=language)

        return faults


@dataclass(frozen=True)
class Length(Filter):
    """Drop rows with a text that is too short or too long."""

    name = "length"
    min: int = 1
    max: int = 250
    unit: Unit = Unit.WORDS

    def __post_init__(self) -> None:
        _check_range(self.name, self.min, self.max)

    def judge(self, languages: Sequence[str], knowledge: Knowledge) -> Judge:
        def faults(batch: Batch) -> Faults:
            for language in languages:
                sizes = batch.tally(language).count(self.unit)
                for at in np.flatnonzero((sizes < self.min) | (sizes > self.max)).tolist():
                    if not is_blank(batch.texts[language][at]):
                        detail = worded(
                            "{language} has {size}",
                            language=language,
                            size=self.unit.counted(sizes[at]),
                        )
                        yield at, detail

        return faults


@dataclass(frozen=True)
class Ratio(Filter):
    """Drop rows with a text whose length is out of proportion to the first language's."""

    name = "ratio"
    min: float = 0.33
    max: float = 3
    unit: Unit = Unit.LETTERS
    slack: int = 20
    """A difference of this many units is never too much: short texts vary a lot."""

    def __post_init__(self) -> None:
        _check_range(self.name, self.min, self.max)

    def judge(self, languages: Sequence[str], knowledge: Knowledge) -> Judge:
        first, *others = languages

        def faults(batch: Batch) -> Faults:
            source = batch.tally(first).count(self.unit)
            for language in others:
                sizes = batch.tally(language).count(self.unit)
                odd = (sizes < source * self.min) | (sizes > source * self.max)
                odd &= (abs(sizes - source) > self.slack) & (sizes > 0) & (source > 0)
                for at in np.flatnonzero(odd).tolist():
                    detail = worded(
                        "{language} has {size}, {first} {other_size}",
                        language=language,
                        size=self.unit.counted(sizes[at]),
                        first=first,
                        other_size=source[at],
                    )
                    yield at, detail

        return faults


@dataclass(frozen=True)
class Script(Filter):
    """Drop rows with a text whose letters are too often of another script."""

    name = "script"
    max: float = 0.5
    """The share of foreign letters that is let through. Names are often left as they are."""

    def __post_init__(self) -> None:
        if not 0 <= self.max <= 1:
            raise RefusalError(worded("The step script needs a max from 0 to 1."))

    def judge(self, languages: Sequence[str], knowledge: Knowledge) -> Judge:
        foreign = {}
        for language in languages:
            conventions = knowledge.conventions_of(language)
            if conventions.scripts and Check.FOREIGN_SCRIPT not in conventions.off:
                foreign[language] = _matching(foreign_letter(conventions))
        letter = _matching(LETTER.pattern)

        def faults(batch: Batch) -> Faults:
            for language, weights in foreign.items():
                counts, letters = map(batch.tally(language).total, (weights, letter))
                for at in np.flatnonzero(counts > letters * self.max).tolist():
                    detail = worded_plural(
                        "{language} has {count} letter of another script, out of {letters}",
                        "{language} has {count} letters of another script, out of {letters}",
                        int(counts[at]),
                        count=int(counts[at]),
                        language=language,
                        letters=letters[at],
                    )
                    yield at, detail

        return faults


@dataclass(frozen=True)
class Copy(Filter):
    """Drop rows in which one language has the very words of another."""

    name = "copy"

    def judge(self, languages: Sequence[str], knowledge: Knowledge) -> Judge:
        rules = {language: knowledge.rules_of(language) for language in languages}
        pairs = [
            (source, target)
            for source, target in combinations(languages, 2)
            if Check.COPIED_SOURCE not in rules[target]["off"]
        ]

        def faults(batch: Batch) -> Faults:
            # Only texts with the same letters need the workspace's check, which is slow.
            sums = {each: batch.tally(each).total(weights_by(_checksum)) for each in languages}
            for source, target in pairs:
                for at in np.flatnonzero(sums[source] == sums[target]).tolist():
                    sources = [Source(source, batch.texts[source][at])]
                    if any(
                        copied_source(Subject(batch.texts[target][at], rules[target], sources, ()))
                    ):
                        detail = worded(
                            "{target} is the same as {source}", target=target, source=source
                        )
                        yield at, detail

        return faults


def _checksum(character: str) -> int:
    letters = LETTER.findall(unicodedata.normalize("NFD", character.lower().casefold()))
    return sum(crc32(each.encode()) % 2**12 for each in letters)


def _matching(pattern: str) -> Weights:
    return Weights(lambda character: bool(compiled(pattern).match(character)))


def _check_range(step: str, low: float, high: float) -> None:
    if not 0 <= low <= high:
        raise RefusalError(
            worded(
                "The step {step} needs a min from 0 to its max, not {low} and {high}.",
                step=step,
                low=low,
                high=high,
            )
        )
