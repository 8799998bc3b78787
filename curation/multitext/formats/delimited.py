"""Read CSV and TSV: cells between commas, semicolons or tabs."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from multitext.errors import RefusalError
from multitext.formats.cells import Cells, Sheet, from_text
from multitext.formats.decoding import read_ended_lines
from multitext.formats.headers import HEAD, find_header, role_of
from multitext.formats.limits import MAX_COLUMNS, MAX_RECORD
from multitext.formats.options import NO_LANGUAGE, Options
from multitext.formats.sources import Source, damaged
from multitext.languages.wording import worded

SEP_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t]*\s*', re.IGNORECASE)

Record = tuple[list[str], list[str]]
"""A row's cells, and the lines that they were read from."""


def sheets(source: Source, options: Options) -> Iterator[Sheet]:
    def lines(skip: int = 0) -> Iterator[str]:
        with source.open() as stream:
            yield from islice(read_ended_lines(stream, source.name, options.encoding), skip, None)

    head = list(islice(lines(), HEAD))
    stated = SEP_LINE.fullmatch(head[0]) if head else None
    delimiter = stated[1] if stated else _delimiter(head, source, options)
    skip = int(bool(stated))
    is_excel = delimiter == "\t" and source.suffix == ".txt" and _has_quoted_commas(lines(skip))
    if delimiter == "\t" and not (is_excel or _is_quoted(lines(skip))):
        records: Iterator[Record] = ((line.split("\t"), [line]) for line in lines(skip))
    else:
        records = _quoted_records(lines(skip), delimiter)
    yield Sheet(source.name, _rows(records, skip + 1, source.name))


def spans_rows(cell: str) -> bool:
    """In a TSV, quotes around tabs and line breaks are speech that goes on in the next row."""
    return "\t" in cell and ("\n" in cell or "\r" in cell)


def _delimiter(head: list[str], source: Source, options: Options) -> str:
    """The one that shows a header, or else the one that cuts most rows into as many cells."""

    def merit(delimiter: str) -> tuple[int, bool, int]:
        rows = (line.split(delimiter, MAX_COLUMNS) for line in head)
        cut = ([cell.strip().strip('"') for cell in row] for row in rows)
        _, weight = find_header([Cells(0, cells) for cells in cut], options)
        unquoted = (re.sub('"[^"]*"', "", line) for line in head)
        counts = Counter(line.count(delimiter) for line in unquoted if delimiter in line)
        is_named = source.suffix == ".tsv" and delimiter == "\t"
        is_used = weight == 0 or any(delimiter in line for line in head[:1])
        return weight, is_named, max(counts.values(), default=0) if is_used else 0

    # Text has more commas than semicolons or tabs, so these win where all rows have both.
    return max("\t;," if re.search("[\t;]", "".join(head[:1])) else ",\t;", key=merit)


def _has_quoted_commas(lines: Iterator[str]) -> bool:
    """Excel saves tabs as `.txt`, with quotes around just the cells that have a comma."""
    cells = (cell for line in lines for cell in line.rstrip("\r\n").split("\t"))
    return all(re.fullmatch('[^",]*|"[^",]*,[^"]*"', cell) for cell in cells)


def _is_quoted(lines: Iterator[str]) -> bool:
    """In TSV a quote is text, unless the whole file can be read as quoted, and some row must be."""
    width, is_needed = 0, False
    try:
        for cells, raw in _quoted_records(lines, "\t"):
            is_needed = is_needed or ('"' in raw[0] and _needs_quotes(cells, raw, width))
            width = max(width, len(cells))
    except csv.Error:
        return False
    return is_needed


def _needs_quotes(cells: list[str], raw: list[str], width: int) -> bool:
    """Whether quotes guard a tab, a line break or a doubled quote, or stand around a header."""
    bare = raw[0].rstrip("\r\n").split("\t")
    if len(raw) > 1 or len(bare) > len(cells):
        is_whole = len(cells) == width if width > 1 else len(cells) > 1
        return is_whole and not any(map(spans_rows, cells))
    quoted = set(cells[:MAX_COLUMNS]).difference(bare)
    is_header = len(cells) > width
    return any('"' in cell or (is_header and role_of(cell) != NO_LANGUAGE) for cell in quoted)


def _quoted_records(lines: Iterator[str], delimiter: str) -> Iterator[Record]:
    raw: list[str] = []

    def noted() -> Iterator[str]:
        size = 0
        for line in lines:
            size = size + len(line) if raw else len(line)
            if size > MAX_RECORD:
                raise csv.Error(worded("the row is too long"))
            raw.append(line)
            yield line

    spaced = delimiter != "\t"
    for cells in csv.reader(noted(), delimiter=delimiter, strict=True, skipinitialspace=spaced):
        yield cells, raw
        raw = []


def _rows(records: Iterator[Record], number: int, name: str) -> Iterator[Cells]:
    width, last_end, is_ragged = 0, "", False
    try:
        for cells, raw in records:
            if len(raw) > 1:
                cells = _with_line_feeds(cells, raw)
            values = [(from_text(cell) if cell[:1] == "'" else cell).strip() for cell in cells]
            if any(values):
                if len(values) < width:
                    _check_short_row(raw[-1][-1], last_end, is_ragged, number, name)
                    is_ragged = True
                width, last_end = max(width, len(values)), raw[-1][-1]
                yield Cells(number, values)
            number += len(raw)
    except csv.Error as error:
        raise RefusalError(
            worded(
                "A cell in line {number} of {name} starts with a quote but does not end with it, "
                "is too long, or the file is cut short ({error}). Put the whole cell in quotes, "
                "and double the quotes inside it.",
                number=number,
                name=name,
                error=error,
            )
        ) from error


def _check_short_row(end: str, last_end: str, is_ragged: bool, line: int, name: str) -> None:
    """Editors drop empty cells from the end of a row, so only an odd line end tells of a fault."""
    if end not in "\r\n" and not is_ragged:
        raise damaged(name, worded("it ends in the middle of line {line}", line=line))
    if (last_end, end) == ("\n", "\r"):
        raise RefusalError(
            worded(
                "A stray carriage return (CR) cuts line {line} of {name} in two. Remove it, or "
                "put quotes around its cell.",
                line=line,
                name=name,
            )
        )


def _with_line_feeds(cells: list[str], raw: list[str]) -> list[str]:
    """A break in a cell is LF if it is spelled as the row's own end is."""
    if raw[-1].endswith("\n") and not raw[-1].endswith("\r\n"):
        return cells
    end = "\r" if raw[-1].endswith("\r") or raw[0].endswith("\r") else "\r\n"
    return [cell.replace("\r\n", "\n").replace(end, "\n") for cell in cells]
