"""Write workbooks in which text is text, and runs in its language's direction."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from multitext.errors import RefusalError
from multitext.formats.cells import Values
from multitext.languages.codes import direction_of, is_full_code, parse_code
from multitext.languages.wording import grouped, worded

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.format import Format

MAX_ROWS = 1_048_576
MAX_CELL = 32_767
"""UTF-16 code units."""
# Workbooks spell a control character as _x000D_. XlsxWriter misspells such codes if they overlap.
OVERLAPPING_CODES = re.compile(
    r"_x[0-9A-Fa-f]{4}(?:_x[0-9A-Fa-f]{4}|[\0-\x08\x0b-\x1f\ufffe\uffff])"
)


def write_cells(path: Path, header: Sequence[str], rows: Values) -> None:
    from xlsxwriter import Workbook

    with (
        TemporaryDirectory() as scratch,
        Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as book,
    ):
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        styles = [_style(book, name) for name in header]
        for column, name in enumerate(header):
            width = 60 if _language(name) else max(12, len(name) + 2)
            sheet.set_column(column, column, width, styles[column])
        bold, number = book.add_format({"bold": True}), book.add_format()
        for index, row in enumerate(chain([header], rows)):
            if index == MAX_ROWS:
                raise RefusalError(
                    worded(
                        "Segment {id} is past the {limit} rows of a sheet. Export as CSV.",
                        id=row[0],
                        limit=grouped(MAX_ROWS),
                    )
                )
            for column, value in enumerate(row):
                style = styles[column] if index else bold
                if isinstance(value, int | float | Decimal):
                    sheet.write_number(index, column, value, number)
                elif value and not _fits(value):
                    raise RefusalError(
                        worded(
                            "Segment {id} has a text in {column} that a cell cannot hold: it is "
                            "too long, or has codes such as _x000D_. Export as CSV.",
                            id=row[0],
                            column=header[column],
                        )
                    )
                elif value and value.startswith("<r>") and value.endswith("</r>"):
                    # XlsxWriter would take this for its own markup, and not escape it.
                    sheet.write_rich_string(index, column, "<", "r", value[2:], style)
                elif value:
                    sheet.write_string(index, column, value, style)


def _fits(text: str) -> bool:
    if len(text) * 2 > MAX_CELL and len(text.encode("utf-16-le")) > MAX_CELL * 2:
        return False
    return "_x" not in text or not OVERLAPPING_CODES.search(text)


def _language(name: str) -> str | None:
    """Also of columns such as `nqo_Nkoo.v1` and `nqo_Nkoo__final`."""
    code = re.split(r"\.|__| ", name)[0]
    return parse_code(code) if is_full_code(code) else None


def _style(book: "Workbook", name: str) -> "Format":
    """The text format keeps what is typed later from turning into a date."""
    style: dict[str, object] = {"num_format": "@", "valign": "top"}
    if language := _language(name):
        is_rtl = direction_of(language) == "rtl"
        style |= {
            "text_wrap": True,
            "reading_order": 2 if is_rtl else 1,
            "align": "right" if is_rtl else "left",
        }
    return book.add_format(style)
