"""What a check is given, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

import regex

from multitext.checks.rules import Rules
from multitext.text.words import fold

compiled = lru_cache(maxsize=1024)(regex.compile)


class Source(NamedTuple):
    language: str
    text: str


class Term(Protocol):
    """A glossary's term that was found in the source."""

    @property
    def found(self) -> str: ...
    @property
    def target(self) -> str: ...
    @property
    def discouraged(self) -> Sequence[str]: ...
    @property
    def required(self) -> bool: ...


@dataclass(frozen=True)
class Finding:
    check: str
    start: int
    """In code points. What is missing is found at the text's end, and is empty."""
    end: int
    found: str
    fix: str | None = None
    """What to put in place of `found`."""
    expected: str | None = None


@dataclass(frozen=True)
class Subject:
    text: str
    rules: Rules
    sources: Sequence[Source]
    terms: Sequence[Term]

    @cached_property
    def quotable(self) -> str:
        """All the sources, without case and marks."""
        return fold("\n".join(source.text for source in self.sources), keep_marks=False)

    def finding(
        self, check: str, span: tuple[int, int], fix: str | None = None, expected: str | None = None
    ) -> Finding:
        return Finding(check, *span, self.text[slice(*span)], fix, expected)

    def missing(self, check: str, expected: str) -> Finding:
        return self.finding(check, (len(self.text), len(self.text)), expected=expected)
