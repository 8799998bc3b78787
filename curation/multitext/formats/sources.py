"""The files of an import, be they loose, in a folder or in a zip archive."""

import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from multitext.errors import RefusalError
from multitext.formats.limits import MAX_FILES, MAX_PACKING, MAX_UNPACKED

SMALL_ARCHIVE = 2**26
LITTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)


@dataclass(frozen=True)
class Source:
    name: str
    """What its user calls it, in messages. It may tell the language and the format."""
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    language: str | None = None
    """Overrules what the name says."""

    @classmethod
    def at(cls, path: Path, language: str | None = None, *, name: str = "") -> "Source":
        if not path.is_file():
            raise RefusalError(f"There is no file {path}.")
        return cls(name or path.name, lambda: path.open("rb"), language)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def start(self, size: int = 512) -> bytes:
        with self.open() as stream:
            return stream.read(size)


def in_folder(folder: Path) -> list[Source]:
    files = sorted(file for file in folder.iterdir() if not file.name.startswith(LITTER))
    return _counted([Source.at(file) for file in files if file.is_file()], f"The folder {folder}")


def in_archive(source: Source) -> list[Source]:
    """The files at any depth. They are unpacked as they are read, and never onto the disk."""
    with opened_archive(source) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
    found = []
    for member in members:
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if path.name and not (member.is_dir() or any(p.startswith(LITTER) for p in path.parts)):
            found.append(Source(path.name, partial(_opened_member, source, member)))
    return _counted(found, source.name)


@contextmanager
def opened_archive(source: Source, limit: int = MAX_UNPACKED) -> Iterator[zipfile.ZipFile]:
    """Stated sizes can be trusted, as `zipfile` unpacks no more than they say."""
    try:
        with source.open() as stream, zipfile.ZipFile(stream) as archive:
            members = archive.infolist()
            packed = stream.seek(0, 2)
            unpacked = sum(member.file_size for member in members)
            if unpacked > min(limit, max(SMALL_ARCHIVE, packed * MAX_PACKING)):
                raise RefusalError(
                    f"{source.name} unpacks to {unpacked >> 20:,} MB. The limit is "
                    f"{limit >> 20:,} MB, and {MAX_PACKING} times its own size. Give its contents "
                    "as plain files."
                )
            if any(member.flag_bits & 1 for member in members):
                raise RefusalError(f"{source.name} has a password. Save it without one.")
            yield archive
    except (*ZIP_FAULTS, OSError, UnicodeDecodeError) as error:
        raise damaged(source.name, error) from error


def damaged(name: str, cause: object) -> RefusalError:
    return RefusalError(f"{name} is damaged or cut short ({cause}). Save or download it again.")


@contextmanager
def _opened_member(source: Source, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    with opened_archive(source) as archive, archive.open(member) as stream:
        yield stream


def _counted(found: list[Source], holder: str) -> list[Source]:
    if not found:
        raise RefusalError(f"{holder} holds no files.")
    if len(found) > MAX_FILES:
        raise RefusalError(f"{holder} holds {len(found):,} files. The limit is {MAX_FILES:,}.")
    return found
