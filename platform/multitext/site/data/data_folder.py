"""Stored files on the server's own disk."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class DataFolder(FileSystemStorage):
    """A file is whole and on the disk, or absent.

    Django's leaves the part that fitted, which no row names and which keeps a full disk full.
    """

    def _save(self, name: str, content: "File[Any]") -> str:
        try:
            name = str(super()._save(name, content))  # type: ignore[misc]
            with Path(self.path(name)).open("ab") as file:
                os.fsync(file.fileno())
        except BaseException:
            with suppress(OSError):
                self.delete(name)
            raise
        return name
