"""What the engines of our own networks have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from multitext.engines.interface import Engine
from multitext.engines.material import Direction, Pair
from multitext.engines.neural.batches import Batch
from multitext.engines.neural.judging import judge
from multitext.engines.neural.lines import Translator
from multitext.engines.neural.settings import NetworkSettings
from multitext.engines.neural.vocabulary import Vocabulary

S = TypeVar("S", bound=NetworkSettings)


@dataclass(eq=False)
class NeuralEngine(Engine[S]):
    settings: S
    vocabulary: Vocabulary

    def translate(
        self, lines: Sequence[str], direction: Direction, beam: int | None = None
    ) -> list[str]:
        return self._translator(beam)(lines, direction)

    def misfits(self, pairs: Sequence[Pair], direction: Direction) -> list[float]:
        """The loss for each piece of the target."""
        verdicts = judge(self.settings, self.vocabulary, self._log_chances, pairs, direction)
        return [-each.log_chance / each.pieces for each in verdicts]

    def _translator(self, beam: int | None) -> Translator:
        search = partial(self._search, beam=beam or self.settings.beam)
        return Translator(self.settings, self.vocabulary, search)

    @abstractmethod
    def _search(self, sources: list[list[int]], limit: int, beam: int) -> list[list[int]]: ...

    @abstractmethod
    def _log_chances(self, batch: Batch) -> list[float]:
        """Of each target, with its end."""
