"""Write a file whole, or not at all."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

SCRATCH = ".multitext-"


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it is on the disk before it has its name."""
    if path.exists() and not path.is_file():
        raise FileExistsError(errno.EEXIST, "It is a folder, a pipe or a device", str(path))
    path = path.resolve()  # a link stays, and leads to the new file
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=SCRATCH) as scratch:
        draft = Path(scratch, path.name)
        draft.touch(0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
