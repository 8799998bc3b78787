"""Pay as a file."""

import tempfile
from collections.abc import Sequence
from datetime import date
from io import BytesIO
from pathlib import Path

from django.http import FileResponse

from multitext.formats.sheets import write
from multitext.payroll.sheets import Cell, sheet_of

FORMATS = ("csv", "xlsx")


def content(header: Sequence[str], rows: Sequence[Sequence[Cell]], format: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, f"pay.{format}")
        write(draft, format, header, rows)
        return draft.read_bytes()


def download(sheet: str, format: str, month: date | None = None) -> FileResponse:
    stem = f"pay-{month:%Y-%m}-{sheet}" if month else f"pay-{sheet}"
    file = BytesIO(content(*sheet_of(sheet, month), format))
    return FileResponse(file, as_attachment=True, filename=f"{stem}.{format}")
