"""Put an export where its user wants it: whole, or not at all."""

import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import IO

from multitext.disk import SCRATCH
from multitext.errors import RefusalError
from multitext.formats.registry import Format
from multitext.formats.table import Table
from multitext.languages.wording import worded


def save(table: Table, format: Format, path: Path) -> None:
    """Write a file, or files in a folder. Files of the same name are replaced at the end."""
    path = path.resolve()
    if path.exists() and not (path.is_dir() if format.is_folder else path.is_file()):
        raise RefusalError(
            worded("{path} exists and is not a folder. Choose another output.", path=path)
            if format.is_folder
            else worded("{path} exists and is not a file. Choose another output.", path=path)
        )
    folder = path if format.is_folder else path.parent
    nearest = next(parent for parent in (folder, *folder.parents) if parent.exists())
    with tempfile.TemporaryDirectory(dir=nearest, prefix=SCRATCH) as scratch:
        draft = Path(scratch, path.name)
        format.write(table, draft)
        folder.mkdir(parents=True, exist_ok=True)
        for file in list(draft.iterdir()) if format.is_folder else [draft]:
            file.replace(folder / file.name)


def spool(table: Table, format: Format) -> IO[bytes]:
    """Return a download as a temporary file, which vanishes when it is closed."""
    download = tempfile.TemporaryFile()  # noqa: SIM115
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, "export")
        format.write(table, draft)
        if format.is_folder:
            with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                others = sorted({each.name for each in draft.iterdir()} - {*table.columns})
                for name in (*table.columns, *others):
                    archive.write(draft / name, name)
        else:
            with draft.open("rb") as file:
                shutil.copyfileobj(file, download)
    download.seek(0)
    return download
