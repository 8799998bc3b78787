"""The unit of every index: a bounded number of pairs that never changes once it is built."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from multitext.memory.strings import Strings

Pair = tuple[str, str]


class Block:
    """Threads share it without a lock. `memory` (bytes) and `files` say what it costs to keep."""

    def __init__(self, pairs: Sequence[Pair], folder: Path) -> None:
        self.memory = self.files = 0
        self.texts = self._keep(Strings(chain.from_iterable(pairs), folder))
        """Each source, followed by its target."""

    def pair(self, row: int) -> Pair:
        return self.texts[2 * row], self.texts[2 * row + 1]

    def _keep(self, strings: Strings) -> Strings:
        self.memory += strings.memory
        self.files += strings.files
        return strings
