"""Look a workbook over before it is read.

The reader fills the whole rectangle that cells span, copies a shared text into each cell that
uses it, and takes some cells that it cannot read for empty ones.
"""

import io
import re
from array import array
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from zipfile import ZipFile

from multitext.errors import RefusalError
from multitext.formats.cells import letters
from multitext.formats.limits import MAX_CELLS
from multitext.formats.sources import Allowance, Source
from multitext.languages.wording import grouped, worded

CHUNK_SIZE = 2**20
XLSX_CELL = re.compile(rb"""r=["']([A-Z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>""")
XLSX_SHARED = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,10})<""")
XLSX_RESULT = re.compile(rb"</f>(?:<v ?/>|<v>(0?)</v>)?</c>")
ODS_TAG = re.compile(
    rb"<table:(?:covered-)?(table|table-row|table-cell)((?:\s[^<>]*)?)/?>"
    rb"([^<]*+(?:<(?!/?table:)[^<]*+)*+)"
)
ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,10})""")
ODS_SPACES = re.compile(rb"""text:c=["'](\d{1,10})""")
ODS_TEXT = re.compile(rb"(?:\A|</office:annotation>)\s*<text:p[^<>/]*>(?!</)")
ODS_ERROR = b'value-type="error"'

Place = tuple[int, int]
"""A row and a column, from 1."""


def check_zipped(archive: ZipFile, allowance: Allowance) -> dict[int, set[Place]]:
    """Return the error cells that would be read as empty, by the index of their sheet."""
    errors: dict[int, set[Place]] = {}
    if "content.xml" in archive.namelist():
        _check_extent(_ods_cells(archive, allowance, errors), allowance.name)
        return errors
    lengths = _shared_lengths(archive)
    # XlsxWriter, and so pandas, gives every formula the result 0, and asks for a calculation.
    is_stale = any(b'fullCalcOnLoad="1"' in each for each in _pieces(archive, "xl/workbook.xml"))
    for part in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", part):
            cells = _xlsx_cells(_pieces(archive, part), allowance, lengths, is_stale)
            _check_extent(cells, allowance.name)
    return errors


def check_old_excel(source: Source, allowance: Allowance) -> None:
    """xlrd holds a shared text only once. It is left to the reader to say what is damaged."""
    import xlrd

    size = 0
    with source.open() as stream, suppress(Exception):
        for sheet in xlrd.open_workbook(
            file_contents=stream.read(), logfile=io.StringIO(), ragged_rows=True
        ):
            rows = map(sheet.row_values, range(sheet.nrows))
            size += sum(len(cell) for row in rows for cell in row if isinstance(cell, str))
    allowance.spend(size)


def _check_extent(cells: Iterator[Place], file: str) -> None:
    rows = columns = 0
    for row, column in cells:
        rows, columns = max(rows, row), max(columns, column)
        if rows * columns > MAX_CELLS:
            raise RefusalError(
                worded(
                    "The cells of {file} reach as far as {column}{rows}, and the limit is {limit} "
                    "cells. Delete stray cells, or save it as CSV.",
                    file=file,
                    column=letters(columns - 1),
                    rows=rows,
                    limit=grouped(MAX_CELLS),
                )
            )


def _pieces(archive: ZipFile, part: str, start: bytes = b"<c ") -> Iterator[bytes]:
    """Each but the first begins with `start`, where there is one."""
    if part not in archive.namelist():
        return
    rest = b""
    with archive.open(part) as stream:
        while chunk := stream.read(CHUNK_SIZE):
            piece = rest + chunk
            cut = piece.rfind(start)
            piece, rest = (piece[:cut], piece[cut:]) if cut > 0 else (piece, b"")
            yield piece
    yield rest


def _shared_lengths(archive: ZipFile) -> "array[int]":
    lengths = array("q", [0])
    for piece in _pieces(archive, "xl/sharedStrings.xml", b"<si>"):
        first, *others = re.split(rb"<(?:\w+:)?si[\s/>]", piece)
        lengths[-1] += len(first)
        lengths.extend(map(len, others))
    return lengths[1:]


def _xlsx_cells(
    pieces: Iterator[bytes], allowance: Allowance, lengths: "array[int]", is_stale: bool
) -> Iterator[Place]:
    """For each piece, its last row and column that hold anything."""
    for piece in pieces:
        used = map(int, XLSX_SHARED.findall(piece))
        allowance.spend(sum(lengths[index] for index in used if index < len(lengths)))
        for result in XLSX_RESULT.finditer(piece):
            cell = piece[piece.rfind(b"<c ", 0, result.start()) : result.start()]
            is_missing = is_stale if result[1] else b't="str"' not in cell
            if is_missing and (address := XLSX_CELL.search(cell)):
                raise _unread(
                    worded(
                        "Cell {cell} of {file} has a formula but no result.",
                        cell=(address[1] + address[2]).decode(),
                        file=allowance.name,
                    )
                )
        if addresses := XLSX_CELL.findall(piece):
            names, rows = zip(*addresses, strict=True)
            last = max(set(names), key=lambda name: (len(name), name))
            column = sum((letter - 64) * 26**place for place, letter in enumerate(last[::-1]))
            yield max(map(int, rows)), column


def _ods_cells(
    archive: ZipFile, allowance: Allowance, errors: dict[int, set[Place]]
) -> Iterator[Place]:
    sheet, row, column, rows = -1, 0, 0, 1
    for piece in _pieces(archive, "content.xml", b"<table:"):
        for name, attributes, content in ODS_TAG.findall(piece):
            repeats = ODS_REPEATS.search(attributes)
            count = int(repeats[1]) if repeats else 1
            if name == b"table":
                sheet, row = sheet + 1, 0
            elif name == b"table-row":
                row, column, rows = row + count, 0, count
            else:
                column += count
                if b"value-type" in attributes:
                    yield row, column
                    spaces = sum(map(int, ODS_SPACES.findall(content)))
                    allowance.spend((len(attributes) + len(content) + spaces) * count * rows)
                elif ODS_TEXT.search(content):
                    raise _unread(
                        worded(
                            "Cell {cell} of {file} has text but no type.",
                            cell=letters(column - 1) + str(row),
                            file=allowance.name,
                        )
                    )
                if ODS_ERROR in attributes:
                    places = product(range(row, row - rows, -1), range(column, column - count, -1))
                    errors.setdefault(sheet, set()).update(places)


def _unread(fault: str) -> RefusalError:
    remedy = worded("Open the file in a spreadsheet program, and save it.")
    return RefusalError(f"{fault} {remedy}")
