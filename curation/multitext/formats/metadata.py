"""A file of facts about segments: a header, then a line per segment, with tabs between values."""

import csv
from collections.abc import Iterator
from typing import IO

from multitext.errors import RefusalError
from multitext.formats.decoding import read_lines
from multitext.formats.options import Options
from multitext.formats.sources import Source
from multitext.formats.table import Row, Table
from multitext.text.typed import clean_typed

Metadata = dict[str, str]
Rows = Iterator[tuple[int, list[str]]]


def read(stream: IO[bytes], name: str, encoding: str = "utf-8") -> list[Metadata]:
    """Each segment's values by their column's name. An empty line keeps its place."""
    rows = _rows(stream, name, encoding)
    return list(_values(_header(rows, name), rows, name))


def table_of(source: Source, options: Options) -> Table:
    """A table without languages, to be joined with line files."""

    def rows_in_file() -> Rows:
        with source.open() as stream:
            yield from _rows(stream, source.name, options.encoding)

    rows = rows_in_file()
    header = _header(rows, source.name)
    numbered = enumerate(_values(header, rows, source.name), 1)
    return Table([], (Row(str(n), [], values) for n, values in numbered), [*filter(None, header)])


def _header(rows: Rows, name: str) -> list[str]:
    _, header = next(rows, (1, []))
    named = [column for column in header if column]
    if not named or len(set(named)) < len(named):
        raise RefusalError(f"The first line of {name} must name each column once, as in: url")
    if len(named) == 1 and {",", ";"} & set(named[0]):
        raise RefusalError(
            f"{name} has no tabs between its columns. Save it as tab-separated text."
        )
    return header


def _values(header: list[str], rows: Rows, name: str) -> Iterator[Metadata]:
    last: Metadata = {}
    for number, cells in rows:
        values = {column: cell for column, cell in zip(header, cells, strict=False) if cell}
        if "" in values or any(cells[len(header) :]):
            raise RefusalError(f"Line {number} of {name} has a value in a column without a name.")
        # A document's segments share one object, so memory grows with the documents.
        last = last if values == last else values
        yield last


def _rows(stream: IO[bytes], name: str, encoding: str) -> Rows:
    """Each row's first line and its cells, which may be quoted as spreadsheets do it."""
    lines = (f"{line}\n" for line in read_lines(stream, name, encoding))
    reader, number = csv.reader(lines, csv.excel_tab, strict=True), 1
    try:
        for cells in reader:
            yield number, [clean_typed(cell) for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise RefusalError(
            f"A value in line {number} of {name} starts with a quote but does not end with it. "
            "Put the whole value in quotes, and double the quotes inside it."
        ) from error
