"""A file of facts about segments: a header, then a row per segment."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from io import BytesIO
from typing import IO

from multitext.errors import RefusalError
from multitext.formats import sheets
from multitext.formats.decoding import read_lines
from multitext.formats.ids import with_unique_ids
from multitext.formats.options import ID
from multitext.formats.sources import Source
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded
from multitext.text.typed import clean_typed

SHEETS = (".csv", ".ods", ".xls", ".xlsx")
QUOTATION = re.compile(r'(?<![^\t])"[^"\t]+"[^"\t][^\t]*')
"""A cell that goes on after its second quote, so that both are text."""

Metadata = dict[str, str]
Rows = Iterator[tuple[int, list[str]]]


def read(stream: IO[bytes], name: str, encoding: str = "utf-8") -> list[Metadata]:
    """Each segment's values by their column's name."""
    rows = _rows(Source(name, partial(BytesIO, stream.read())), encoding)
    return list(_values(_header(rows, name), rows, name))


def table_of(source: Source, encoding: str = "utf-8") -> Table:
    rows = _rows(source, encoding)
    header = _header(rows, source.name)
    return as_table([*filter(None, header)], _values(header, rows, source.name))


def as_table(names: Sequence[str], facts: Iterable[Mapping[str, str]]) -> Table:
    """A table without languages, to be joined with others. A column `id` names the segments."""
    key = next((name for name in names if name.lower() == ID), None)
    if key is None:
        return Table([], (Row(str(n), (), values) for n, values in enumerate(facts, 1)), names)
    rows = (
        (line, Row(values.get(key, ""), (), {k: v for k, v in values.items() if k != key}))
        for line, values in enumerate(facts, 2)
    )
    others = [name for name in names if name != key]
    return Table([], with_unique_ids(rows, _place), others, has_ids=True)


def _place(line: int) -> str:
    return worded("line {line} of the metadata", line=line)


def _header(rows: Rows, name: str) -> list[str]:
    _, header = next(rows, (1, []))
    named = [column for column in header if column]
    if not named or len(set(named)) < len(named):
        raise RefusalError(
            worded("The first line of {name} must name each column once, as in: url", name=name)
        )
    if len(named) == 1 and {",", ";"} & set(named[0]):
        raise RefusalError(
            worded(
                "{name} has no tabs between its columns. Save it as tab-separated text.", name=name
            )
        )
    return header


def _values(header: list[str], rows: Rows, name: str) -> Iterator[Metadata]:
    last: Metadata = {}
    for number, cells in rows:
        values = {column: cell for column, cell in zip(header, cells, strict=False) if cell}
        if "" in values or any(cells[len(header) :]):
            raise RefusalError(
                worded(
                    "Line {number} of {name} has a value in a column without a name.",
                    number=number,
                    name=name,
                )
            )
        # A document's segments share one object, so memory grows with the documents.
        last = last if values == last else values
        yield last


def _rows(source: Source, encoding: str) -> Rows:
    """Each row's first line and its cells. Between tabs, an empty line keeps its place."""
    if source.suffix in SHEETS:
        sheet = sheets.read(source, encoding=encoding)
        yield 1, list(sheet.header)
        yield from ((number, list(map(str, values))) for number, values in sheet.rows)
        return

    with source.open() as stream:
        lines = read_lines(stream, source.name, encoding)
        quoted = (f"{QUOTATION.sub(_quoted, line)}\n" for line in lines)
        reader, number = csv.reader(quoted, csv.excel_tab, strict=True), 1
        try:
            for cells in reader:
                yield number, [clean_typed(cell) for cell in cells]
                number = reader.line_num + 1
        except csv.Error as error:
            raise RefusalError(
                worded(
                    "A value in line {number} of {file} starts with a quote but does not end with "
                    "it. Put the whole value in quotes, and double the quotes inside it.",
                    number=number,
                    file=source.name,
                )
            ) from error


def _quoted(cell: re.Match[str]) -> str:
    return '"' + cell[0].replace('"', '""') + '"'
