"""Read XLSX, XLS and ODS by what their cells hold, whatever they are named or made to look like."""

import datetime
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from multitext.errors import RefusalError
from multitext.formats.cells import Cells, NotText, Sheet, spelled_number
from multitext.formats.extents import Place, check_old_excel, check_zipped
from multitext.formats.limits import MAX_WORKBOOK
from multitext.formats.options import Options
from multitext.formats.sources import Allowance, Source, damaged, opened_archive
from multitext.languages.wording import worded

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
PARTS = {"xl/workbook.xml", "content.xml"}


def is_workbook(source: Source) -> bool:
    if (start := source.start(4)) != ZIP:
        return start == OLD_EXCEL
    with opened_archive(source) as archive:
        return not PARTS.isdisjoint(archive.namelist())


def sheets(source: Source, options: Options) -> Iterator[Sheet]:
    """The sheet that was asked for, or else those that are not hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    allowance, errors = Allowance(source.name, source.size, MAX_WORKBOOK), {}
    if source.start(4) == ZIP:
        with opened_archive(source, MAX_WORKBOOK) as archive:
            errors = check_zipped(archive, allowance)
    else:
        check_old_excel(source, allowance)
    try:
        with source.open() as stream:
            book = CalamineWorkbook.from_filelike(stream)
        tabs = [tab.name for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
        if options.sheet and options.sheet not in book.sheet_names:
            raise RefusalError(
                worded(
                    "{file} has no sheet {sheet}. Choose from {names}.",
                    file=source.name,
                    sheet=options.sheet,
                    names=", ".join(tabs),
                )
            )
        for tab in [options.sheet] if options.sheet else tabs:
            sheet = book.get_sheet_by_name(tab, load_merged_cells=False)
            own = errors.get(book.sheet_names.index(tab), set())
            yield Sheet(source.name, _rows(sheet, own), tab=tab)
    except PasswordError as error:
        raise RefusalError(
            worded("{file} has a password. Save it without one.", file=source.name)
        ) from error
    except CalamineError as error:
        raise damaged(source.name, error) from error


def _rows(sheet: "CalamineSheet", errors: set[Place]) -> Iterator[Cells]:
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows, 1):
        values = [cell.strip() if isinstance(cell, str) else _spelled(cell) for cell in row]
        if errors:
            numbered = enumerate(values, len(margin) + 1)
            values = [_spelled(None) if (number, n) in errors else cell for n, cell in numbered]
        if any(values):
            yield Cells(number, margin + values)


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return spelled_number(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return NotText(value)
    return NotText(getattr(value, "value", "") or "#ERROR")
