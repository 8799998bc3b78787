"""What a system learns from."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from multitext.errors import RefusalError
from multitext.languages.wording import worded

Pair = tuple[str, str]


class Direction(NamedTuple):
    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source} to {self.target}"

    @property
    def label(self) -> str:
        """The same in every language. The English above is also a key in stored snapshots."""
        return f"{self.source} → {self.target}"

    @property
    def backwards(self) -> "Direction":
        return Direction(self.target, self.source)


@dataclass(frozen=True)
class Bitext:
    name: str
    direction: Direction
    pairs: Sequence[Pair]
    """Both sides of each have text."""
    repeats: int = 1
    """How many times it counts."""
    is_back_translated: bool = False
    """A model wrote its sources. A network learns them behind a tag, and never backwards."""

    @property
    def sources(self) -> list[str]:
        return [source for source, _ in self.pairs]

    @property
    def targets(self) -> list[str]:
        return [target for _, target in self.pairs]

    @property
    def backwards(self) -> "Bitext":
        pairs = [] if self.is_back_translated else [(t, s) for s, t in self.pairs]
        return Bitext(self.name, self.direction.backwards, pairs, self.repeats)

    @property
    def checksum(self) -> str:
        return _checksum(text for pair in self.pairs for text in pair)


@dataclass(frozen=True)
class Monotext:
    name: str
    language: str
    lines: Sequence[str]

    @property
    def checksum(self) -> str:
        return _checksum(self.lines)


@dataclass(frozen=True)
class Material:
    train: Sequence[Bitext]
    dev: Sequence[Bitext]
    """For tuning and stopping. A model translates in the directions of these."""
    mono: Sequence[Monotext] = ()
    dictionaries: Sequence[Bitext] = ()
    """Word lists."""
    parent_train: Sequence[Bitext] = ()
    """Related pairs of languages, which a network learns before the others."""
    parent_dev: Sequence[Bitext] = ()
    """Without these, some of `parent_train` is held out."""
    vocabulary: Sequence[Monotext] = ()
    """Text that only the vocabulary learns, for the sake of later fine-tuning."""
    without_dev: Sequence[Direction] = ()
    """More directions, for a system that is not tuned."""

    def __post_init__(self) -> None:
        if not self.directions:
            raise RefusalError(worded("The dev data has no segment with text on both sides."))

    def check_taught(self) -> None:
        taught = {each.direction for each in (*self.train, *self.dictionaries) if each.pairs}
        if untaught := [each for each in self.directions if each not in taught]:
            raise RefusalError(
                worded(
                    "There is no training pair from {source} to {target}.",
                    source=untaught[0].source,
                    target=untaught[0].target,
                )
            )

    @property
    def directions(self) -> list[Direction]:
        with_dev = (each.direction for each in self.dev if each.pairs)
        return list(dict.fromkeys([*with_dev, *self.without_dev]))

    @property
    def dev_pairs_seen(self) -> int:
        """How many have a side that is also learned from, letter for letter."""
        seen = {line for each in self.mono for line in each.lines}
        for each in (*self.train, *self.dictionaries, *self.parent_train):
            seen.update(text for pair in each.pairs for text in pair)
        return sum(not seen.isdisjoint(pair) for each in self.dev for pair in each.pairs)

    def dev_pairs(self, direction: Direction) -> list[Pair]:
        return [pair for each in self.dev if each.direction == direction for pair in each.pairs]


def with_backwards(bitexts: Sequence[Bitext]) -> list[Bitext]:
    """Each also backwards, unless that direction is given."""
    real = [each for each in bitexts if each.pairs and not each.is_back_translated]
    given = {each.direction for each in real}
    return [*bitexts, *(each.backwards for each in real if each.direction.backwards not in given)]


def _checksum(texts: Iterable[str]) -> str:
    """The SHA-256 of the texts as UTF-8, each ended by a line feed."""
    digest = hashlib.sha256()
    for text in texts:
        digest.update(f"{text}\n".encode())
    return digest.hexdigest()
