"""Look a workbook over before it is read: the reader fills the whole rectangle that cells span."""

import re
from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

from multitext.errors import RefusalError
from multitext.formats.cells import letters
from multitext.formats.limits import MAX_CELLS

CHUNK_SIZE = 2**20
XLSX_CELL = re.compile(rb"""r=["']([A-Z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>""")
XLSX_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
ODS_TAG = re.compile(rb"<table:(?:covered-)?(table|table-row|table-cell)((?:\s[^<>]*)?)/?>")
ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,10})""")


def check_sheets(archive: ZipFile, file: str) -> None:
    for part in archive.namelist():
        if part == "content.xml" or re.fullmatch(r"xl/worksheets/[^/]+\.xml", part):
            rows = columns = 0
            with archive.open(part) as stream:
                pieces = _pieces(stream)
                cells = _ods_cells(pieces) if part == "content.xml" else _xlsx_cells(pieces, file)
                for row, column in cells:
                    rows, columns = max(rows, row), max(columns, column)
                    if rows * columns > MAX_CELLS:
                        raise RefusalError(
                            f"The cells of {file} reach as far as {letters(columns - 1)}{rows}, "
                            f"and the limit is {MAX_CELLS:,} cells. Delete stray cells, or save "
                            "it as CSV."
                        )


def _pieces(stream: IO[bytes]) -> Iterator[bytes]:
    """They overlap in no tag, and part no XLSX cell."""
    rest = b""
    while chunk := stream.read(CHUNK_SIZE):
        piece = rest + chunk
        cut = max(piece.rfind(b"<c "), piece.rfind(b"<table:"))
        piece, rest = (piece[:cut], piece[cut:]) if cut > 0 else (piece, b"")
        yield piece
    yield rest


def _xlsx_cells(pieces: Iterator[bytes], file: str) -> Iterator[tuple[int, int]]:
    """For each piece, its last row and column that hold anything, from 1."""
    for piece in pieces:
        for formula in XLSX_UNCALCULATED.finditer(piece):
            cell = piece[piece.rfind(b"<c ", 0, formula.start()) : formula.start()]
            if b't="str"' not in cell and (address := XLSX_CELL.search(cell)):
                raise RefusalError(
                    f"Cell {(address[1] + address[2]).decode()} of {file} has a formula but no "
                    "result. Open the file in a spreadsheet program, and save it."
                )
        if addresses := XLSX_CELL.findall(piece):
            names, rows = zip(*addresses, strict=True)
            last = max(set(names), key=lambda name: (len(name), name))
            column = sum((letter - 64) * 26**place for place, letter in enumerate(last[::-1]))
            yield max(map(int, rows)), column


def _ods_cells(pieces: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    row = column = 0
    for piece in pieces:
        for name, attributes in ODS_TAG.findall(piece):
            repeats = ODS_REPEATS.search(attributes)
            count = int(repeats[1]) if repeats else 1
            if name == b"table-cell":
                column += count
                if b"value-type" in attributes:
                    yield row, column
            else:
                row, column = row + count if name == b"table-row" else 0, 0
