"""What a cleaning step is. Steps work on batches of rows, which lets them count with arrays."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from multitext.checks.conventions import Conventions
from multitext.checks.defaults import defaults_for
from multitext.checks.rules import Rules, compile_rules
from multitext.corpus.counting import Tally

Faults = Iterable[tuple[int, str]]
"""The rows to drop, by their place in the batch, each with the detail of why."""


@dataclass(frozen=True)
class Knowledge:
    """What is known of the languages, beside the corpus itself."""

    conventions_of: Callable[[str], Conventions] = defaults_for
    samples: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Lines in other languages, by language, to tell those languages from the corpus's."""

    def rules_of(self, language: str) -> Rules:
        return compile_rules(language, self.conventions_of(language))


class Batch:
    def __init__(self, texts: dict[str, list[str]], numbers: Sequence[int]) -> None:
        self.texts = texts
        self.numbers = numbers
        """Each row's place in the corpus, from 1."""
        self._tallies: dict[str, Tally] = {}

    def tally(self, language: str) -> Tally:
        if language not in self._tallies:
            self._tallies[language] = Tally(self.texts[language])
        return self._tallies[language]


@dataclass(frozen=True)
class BaseStep:
    name: ClassVar[str]
    languages: tuple[str, ...] = ()
    """Those that the step looks at: by default, all."""


class Fix(BaseStep, ABC):
    """A step that changes texts."""

    @abstractmethod
    def fixer(self, language: str, knowledge: Knowledge) -> Callable[[list[str]], list[str]]: ...


class Filter(BaseStep, ABC):
    """A step that drops rows. Its name is their reason. Only `empty` minds an empty text."""

    @abstractmethod
    def judge(self, languages: Sequence[str], knowledge: Knowledge) -> Callable[[Batch], Faults]:
        """A function that is given each batch in turn, and may remember the earlier ones."""


Step = Fix | Filter
