"""What must be held in memory of a version to compare it with another: no text."""

from array import array
from collections.abc import Sequence

from multitext.datasets.models import CONTRIBUTED

LANGUAGES_MATCHED_ALONE = 3


class Outline:
    def __init__(self, languages: int) -> None:
        self.keys: list[str] = []
        self.prints = [array("q") for _ in range(1 + min(languages, LANGUAGES_MATCHED_ALONE))]

    def add(self, key: str, texts: Sequence[str]) -> None:
        self.keys.append(key)
        for prints, value in zip(self.prints, (tuple(texts), *texts), strict=False):
            prints.append(hash(value))

    @property
    def is_numbered(self) -> bool:
        """Whether its ids only count its lines."""
        return all(
            key == str(position) or key.startswith(CONTRIBUTED)
            for position, key in enumerate(self.keys, 1)
        )
