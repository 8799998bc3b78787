"""The files of an import, be they loose, in a folder or in a zip archive."""

import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from multitext.errors import RefusalError
from multitext.formats.limits import MAX_FILES, MAX_LISTING, MAX_PACKING, MAX_UNPACKED
from multitext.languages.wording import grouped, worded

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
            raise RefusalError(worded("There is no file {path}.", path=path))
        return cls(name or path.name, lambda: path.open("rb"), language)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def size(self) -> int:
        with self.open() as stream:
            return stream.seek(0, 2)

    def start(self, size: int = 512) -> bytes:
        with self.open() as stream:
            return stream.read(size)


@dataclass
class Allowance:
    """How much a packed file may unpack to. A text that it stores once counts at each use."""

    name: str
    packed: int
    limit: int = MAX_UNPACKED
    spent: int = 0

    def spend(self, size: int) -> None:
        self.spent += size
        if self.spent > min(self.limit, max(SMALL_ARCHIVE, self.packed * MAX_PACKING)):
            raise RefusalError(
                worded(
                    "{name} unpacks to {size} MB or more. The limit is {limit} MB, and {factor} "
                    "times its own size. Give its contents as plain files, such as CSV.",
                    name=self.name,
                    size=grouped(self.spent >> 20),
                    limit=grouped(self.limit >> 20),
                    factor=MAX_PACKING,
                )
            )


def listed(folder: Path) -> list[Path]:
    paths = (path for path in folder.iterdir() if not path.name.startswith(LITTER))
    return sorted(paths, key=lambda path: _in_order(path.name))


def in_folder(folder: Path) -> list[Source]:
    files = [Source.at(path) for path in listed(folder) if path.is_file()]
    return _counted(files, str(folder))


def in_archive(source: Source) -> list[Source]:
    """The files at any depth. They are unpacked as they are read, and never onto the disk."""
    with opened_archive(source) as archive:
        members = sorted(archive.infolist(), key=lambda member: _in_order(member.filename))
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
        with source.open() as stream, _archive_in(stream, source.name) as archive:
            members = archive.infolist()
            Allowance(source.name, stream.seek(0, 2), limit).spend(
                sum(member.file_size for member in members)
            )
            if any(member.flag_bits & 1 for member in members):
                raise RefusalError(
                    worded("{file} has a password. Save it without one.", file=source.name)
                )
            yield archive
    except (*ZIP_FAULTS, OSError, UnicodeDecodeError) as error:
        raise damaged(source.name, error) from error


def damaged(name: str, cause: object) -> RefusalError:
    return RefusalError(
        worded(
            "{name} is damaged or cut short ({cause}). Save or download it again.",
            name=name,
            cause=cause,
        )
    )


def _archive_in(stream: IO[bytes], name: str) -> zipfile.ZipFile:
    """`zipfile` loads the whole list of files, and has no public way to tell its size first."""
    end = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
    if end and end[zipfile._ECD_SIZE] > MAX_LISTING:  # type: ignore[attr-defined]
        raise RefusalError(
            worded(
                "{name} holds too many files. The limit is {limit}.",
                name=name,
                limit=grouped(MAX_FILES),
            )
        )
    return zipfile.ZipFile(stream)


@contextmanager
def _opened_member(source: Source, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    with opened_archive(source) as archive, archive.open(member) as stream:
        yield stream


def _in_order(name: str) -> str:
    """As people count: `batch2` comes before `batch10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def _counted(found: list[Source], holder: str) -> list[Source]:
    if not found:
        raise RefusalError(worded("{holder} holds no files.", holder=holder))
    if len(found) > MAX_FILES:
        raise RefusalError(
            worded(
                "{holder} holds {found} files. The limit is {limit}.",
                holder=holder,
                found=grouped(len(found)),
                limit=grouped(MAX_FILES),
            )
        )
    return found
