"""Write an organization's tables and files into a zip, holding one batch of rows at a time."""

import json
import shutil
from base64 import b64encode
from datetime import date
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage

from multitext.archives.readme import readme
from multitext.archives.tables import Table, tables
from multitext.jobs.actions import Report


def write_archive(file: IO[bytes], report: Report) -> None:
    found = tables()
    counts, missing = [], []
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for number, table in enumerate(found):
            counts.append(_write_rows(archive, table))
            missing += [name for name in _stored_files(table) if not _write_file(archive, name)]
            report((number + 1) / len(found), f"{table.path}: {counts[-1]:,}")
        archive.writestr("README.md", readme(list(zip(found, counts, strict=True)), missing))


def _write_rows(archive: ZipFile, table: Table) -> int:
    encode = json.JSONEncoder(ensure_ascii=False, default=_plain).encode
    count = 0
    with archive.open(table.path, "w", force_zip64=True) as entry:
        for batch in table.batches():
            lines = "".join(f"{encode(row)}\n" for row in batch)
            entry.write(lines.encode(errors="backslashreplace"))  # as JSON spells a lone surrogate
            count += len(batch)
    return count


def _plain(value: object) -> str:
    match value:
        case date():
            return value.isoformat()
        case bytes() | memoryview():
            return b64encode(value).decode()
    return str(value)


def _stored_files(table: Table) -> list[str]:
    columns = [table.rows.values_list(column, flat=True) for column in table.file_columns()]
    return sorted({name for column in columns for name in column if name})


def _write_file(archive: ZipFile, name: str) -> bool:
    """One lost file must not keep an owner from the rest. The README names it."""
    try:
        stored = default_storage.open(name)
    except FileNotFoundError:
        return False
    with stored, archive.open(f"files/{name}", "w", force_zip64=True) as entry:
        shutil.copyfileobj(stored, entry)
    return True
