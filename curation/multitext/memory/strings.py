"""Many strings in one buffer, without a Python object for each."""

import mmap
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile

END = b"\xff"  # is in no UTF-8, so nothing is ever found across two strings
MAX_IN_MEMORY = 4 * 2**20


class Strings:
    """Immutable. A large buffer is a nameless file in `folder`, which the system pages in."""

    def __init__(self, strings: Iterable[str], folder: Path) -> None:
        self._starts = array("Q", [0])
        self._buffer: bytes | mmap.mmap
        buffer = bytearray()
        for string in strings:
            buffer += string.encode() + END
            self._starts.append(len(buffer))
        self.memory = len(self._starts) * self._starts.itemsize
        if len(buffer) <= MAX_IN_MEMORY:
            self._buffer, self.files = bytes(buffer), 0
            self.memory += len(buffer)
            return
        with TemporaryFile(dir=folder) as file:
            file.write(buffer)
            file.flush()
            self._buffer, self.files = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), 1

    def __getitem__(self, index: int) -> str:
        return self._buffer[self._starts[index] : self._starts[index + 1] - 1].decode()

    def containing(self, part: str) -> Iterator[int]:
        """The index of each string that holds `part`, which must not be empty."""
        needle, start = part.encode(), 0
        while (at := self._buffer.find(needle, start)) >= 0:
            following = bisect_right(self._starts, at)
            yield following - 1
            start = self._starts[following]
