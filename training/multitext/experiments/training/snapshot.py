"""An experiment's data, as it is stored."""

from collections.abc import Iterator, Sequence

import msgspec

from multitext.engines.material import Bitext, Material, Monotext
from multitext.formats.table import Row


class Snapshot(msgspec.Struct):
    material: Material
    test: list[Bitext]
    test_ids: dict[str, list[str]] = {}
    """By direction, in the order of its pairs."""
    inherited: list[Monotext] = []
    """What its parent saw, and that one's parent. They may be deleted before it is a parent."""

    def seen(self) -> Iterator[Monotext]:
        """All that the model learned from or was tuned on."""
        data = self.material
        yield from (*self.inherited, *data.mono)
        for each in (*data.train, *data.dev, *data.dictionaries, *data.parent_train):
            yield Monotext(each.name, each.direction.source, each.sources)
            yield Monotext(each.name, each.direction.target, each.targets)


def as_rows(texts: Sequence[Monotext], languages: Sequence[str]) -> list[Row]:
    """A row for each line, with a cell for each language."""
    return [
        Row("", [line if language == each.language else "" for language in languages])
        for each in texts
        if each.language in languages
        for line in each.lines
    ]
