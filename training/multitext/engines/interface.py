"""What every kind of system offers, and what it is given while it trains."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Self, TypeVar

import msgspec

from multitext.engines.material import Direction, Material, Pair
from multitext.errors import RefusalError
from multitext.languages.wording import worded


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The part of a recipe that one engine reads. Its module must be quick to import."""

    @property
    def learns(self) -> bool:
        """Otherwise the system is used as it is, and needs no training data."""
        return True

    @property
    def weights(self) -> int:
        """About how many a network of these settings has, where they tell."""
        return 0


S = TypeVar("S", bound=Settings)
SAMPLES_SHOWN = 3


@dataclass(frozen=True)
class Report:
    message: str
    progress: float
    """From 0 to 1."""
    step: int | None = None
    figures: Mapping[str, float] = field(default_factory=dict)
    """Points on curves over the steps, such as `loss`, `bleu` and `chrf++`."""
    samples: Sequence[str] = ()
    """The present translations of the first dev sentences."""


@dataclass(frozen=True)
class Run:
    checkpoints: Path
    """A folder that outlasts the process. Training resumes from what it finds there."""
    seed: int = 1
    deadline: float = math.inf
    """By `time.monotonic`. Training then ends with the best model so far."""
    report: Callable[[Report], object] = lambda report: None
    checkpointed: Callable[[], object] = lambda: None
    """Called whenever `checkpoints` holds a new, whole state."""
    parent: Path | None = None
    """The folder of a finished model, to fine-tune."""

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()


class Engine(ABC, Generic[S]):
    """A trained system. Its files hold no pickle."""

    @classmethod
    @abstractmethod
    def train(cls, settings: S, material: Material, run: Run) -> Self: ...

    @abstractmethod
    def translate(
        self, lines: Sequence[str], direction: Direction, beam: int | None = None
    ) -> list[str]:
        """One translation for each line. No line is blank."""

    def misfits(self, pairs: Sequence[Pair], direction: Direction) -> list[float]:
        """How unlikely each target is for its source, whatever its length. Higher is worse."""
        raise RefusalError(
            worded("This kind of system cannot judge a translation that it did not make.")
        )

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    @classmethod
    @abstractmethod
    def load(cls, settings: S, folder: Path) -> Self: ...
