"""An experiment's data, as it is stored."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from multitext.engines.material import Bitext, Material, Monotext
from multitext.formats.table import Row


class Snapshot(msgspec.Struct):
    material: Material
    test: list[Bitext]
    test_ids: dict[str, list[str]] = {}
    """By direction, in the order of its pairs."""
    inherited: list[Monotext] = []
    """What its parent learned, and that one's parent. They may be deleted before it is a parent."""
    inherited_dev: list[Monotext] = []
    """What they were tuned on."""

    def learned(self) -> Iterator[Monotext]:
        """All that the model has seen, but for dev data."""
        data = self.material
        yield from (*self.inherited, *data.mono)
        yield from _sides((*data.train, *data.dictionaries, *data.parent_train))

    def tuned_on(self) -> list[Monotext]:
        return [*self.inherited_dev, *_sides(self.material.dev)]


def _sides(bitexts: Sequence[Bitext]) -> Iterator[Monotext]:
    for each in bitexts:
        yield Monotext(each.name, each.direction.source, each.sources)
        yield Monotext(each.name, each.direction.target, each.targets)


def as_rows(texts: Iterable[Monotext], languages: Sequence[str]) -> list[Row]:
    """A row for each line, with a cell for each language."""
    return [
        Row("", [line if language == each.language else "" for language in languages])
        for each in texts
        if each.language in languages
        for line in each.lines
    ]
