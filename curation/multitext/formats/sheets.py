"""Any CSV, TSV, XLSX, XLS or ODS file as a header and rows of cells, and such rows as a file."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from multitext.errors import RefusalError
from multitext.formats import csv, delimited, workbooks, xlsx
from multitext.formats.cells import Cells, Sheet, Values
from multitext.formats.headers import HEAD, find_header
from multitext.formats.layout import check_width
from multitext.formats.options import Options
from multitext.formats.sources import Source
from multitext.formats.table import peek
from multitext.languages.wording import worded

WRITERS: dict[str, Callable[[Path, Sequence[str], Values], None]] = {
    "csv": csv.write_cells,
    "tsv": partial(csv.write_cells, delimiter="\t"),
    "xlsx": xlsx.write_cells,
}


def read(
    file: Path | Source,
    *,
    required: Collection[str] = (),
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> Sheet:
    """The rows below the first row that has the `required` names, in any case, on any sheet.

    With none required, the header is the row that names languages or an id, or else the first.
    """
    source = file if isinstance(file, Source) else Source.at(file)
    options = Options(encoding, sheet)
    wanted = {name.lower() for name in required}
    for head, found in with_heads(source, options):
        if not wanted:
            return below_header(found, head, find_header(head, options)[0])
        for index, row in enumerate(head):
            if wanted <= {name.lower() for name in row.values}:
                return below_header(found, head, index)
    raise RefusalError(
        worded(
            "{file} has no header with the columns {names}.",
            file=source.name,
            names=", ".join(required),
        )
    )


def write(path: Path, format: str, header: Sequence[str], rows: Values) -> None:
    """Write `csv`, `tsv` or `xlsx`. A refusal names a row by its first cell."""
    WRITERS[format](path, header, rows)


def with_heads(source: Source, options: Options) -> Iterator[tuple[list[Cells], Sheet]]:
    """Each sheet that is not empty, after its first rows."""
    is_workbook = workbooks.is_workbook(source)
    reader = workbooks if is_workbook else delimited
    is_empty = True
    for sheet in reader.sheets(source, options):
        head, rows = peek(sheet.rows, HEAD)
        if head:
            is_empty = False
            check_width(source.name, max(len(row.values) for row in head))
            yield head, replace(sheet, rows=rows)
    if is_empty and is_workbook:
        raise RefusalError(worded("{file} is empty, or its sheets are hidden.", file=source.name))
    if is_empty:
        raise RefusalError(worded("{file} is empty.", file=source.name))


def below_header(sheet: Sheet, head: Sequence[Cells], index: int) -> Sheet:
    header = head[index]
    width = sum(map(bool, header.values))
    if any(sum(map(bool, row.values)) >= width > 1 for row in head[:index]):
        sheet.warnings.append(
            worded(
                "The header is taken to be in {place}, and all above it is left out.",
                place=sheet.place(header),
            )
        )
    return under(replace(sheet, rows=islice(sheet.rows, index + 1, None)), header.values)


def under(sheet: Sheet, header: Sequence[str]) -> Sheet:
    return replace(sheet, header=header, rows=_fitted(sheet, len(header)))


def _fitted(sheet: Sheet, width: int) -> Iterator[Cells]:
    has_warned = False
    for row in sheet.rows:
        if len(row.values) == width:
            yield row
            continue
        if any(row.values[width:]):
            column = next(i for i, value in enumerate(row.values) if value and i >= width)
            raise RefusalError(
                worded(
                    "There is text past the last column, in {place}. Name its column, or put "
                    "quotes around a cell that holds the separator.",
                    place=sheet.place(row, column),
                )
            )
        if len(row.values) < width and not has_warned:
            has_warned = True
            sheet.warnings.append(
                worded(
                    "Cells are missing at the end of {place}, and perhaps of later lines. They "
                    "count as empty.",
                    place=sheet.place(row),
                )
            )
        elif sheet.tab is None and not has_warned:
            has_warned = True
            sheet.warnings.append(
                worded(
                    "There are more cells than columns in {place}, and perhaps in later lines. "
                    "Check that no text was cut at a separator.",
                    place=sheet.place(row),
                )
            )
        yield Cells(row.number, (row.values + [""] * width)[:width])
