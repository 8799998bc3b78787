"""The shape in which every format reads and writes a corpus."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from types import MappingProxyType
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Row(NamedTuple):
    id: str
    texts: Sequence[str]
    """One for each column. An empty one means that there is no text."""
    metadata: Mapping[str, str] = MappingProxyType({})
    """Values by name, without the empty ones."""


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Iterable[Row]
    """May be a stream that can be read only once."""
    metadata: Sequence[str] = ()
    """The names in the rows' metadata. Only these are exported."""
    warnings: list[str] = field(default_factory=list)
    """For whoever imports it. Reading the rows may add to them."""
    has_ids: bool = False
    """Whether the files name their segments. If not, ids count from 1."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """For each language, the file name, header or tag that it was read from, if any."""
    format: str = ""
    """That it was read from. Several have commas between them."""

    def metadata_of(self, row: Row) -> dict[str, str]:
        return {name: value for name in self.metadata if (value := row.metadata.get(name))}


def peek(items: Iterable[T], count: int) -> tuple[list[T], Iterator[T]]:
    """The first items of a stream, and the whole stream."""
    stream = iter(items)
    first = list(islice(stream, count))
    return first, chain(first, stream)


class KeptAsMetadata(str):
    """A warning that a caller who keeps no metadata can tell from the rest, in any language."""
