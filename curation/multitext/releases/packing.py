"""Turn a folder into a zip whose bytes depend on the files' names and contents alone."""

import shutil
import stat
from hashlib import file_digest
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from multitext.releases.layout import CHECKSUMS

UNIX = 3


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def pack(folder: Path, output: Path) -> None:
    """Add the checksums, and zip the folder under its own name."""
    sums = "".join(f"{sha256_of(folder / name)}  {name}\n" for name in _files_in(folder))
    (folder / CHECKSUMS).write_bytes(sums.encode())
    with ZipFile(output, "w") as archive:
        for name in _files_in(folder):
            entry = ZipInfo(f"{folder.name}/{name}")  # dated 1980, whenever it is made
            entry.compress_type, entry.create_system = ZIP_DEFLATED, UNIX
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            entry.file_size = (folder / name).stat().st_size  # decides whether it needs Zip64
            with (folder / name).open("rb") as file, archive.open(entry, "w") as packed:
                shutil.copyfileobj(file, packed)


def _files_in(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in files)
