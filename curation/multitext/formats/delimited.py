"""Read CSV and TSV: cells between commas, semicolons or tabs."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from multitext.errors import RefusalError
from multitext.formats.cells import Cells, Sheet, from_text
from multitext.formats.decoding import read_ended_lines
from multitext.formats.headers import HEAD, find_header, role_of
from multitext.formats.limits import MAX_RECORD
from multitext.formats.options import NO_LANGUAGE, Options
from multitext.formats.sources import Source, damaged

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
    if delimiter == "\t" and not _is_quoted(lines(skip)):
        records: Iterator[Record] = ((line.split("\t"), [line]) for line in lines(skip))
    else:
        records = _quoted_records(lines(skip), delimiter)
    yield Sheet(source.name, _rows(records, skip + 1, source.name))


def reads_as_rows(lines: Iterable[str], width: int) -> bool:
    """Whether each line of a TSV is a whole row, so that a quote across them is reported speech."""
    return all(line.count("\t") + 1 == width for line in lines)


def _delimiter(head: list[str], source: Source, options: Options) -> str:
    """The one that shows a header, or else the one that cuts most rows into as many cells."""

    def merit(delimiter: str) -> tuple[int, int]:
        cut = ([cell.strip().strip('"') for cell in line.split(delimiter)] for line in head)
        weight = find_header([Cells(0, cells) for cells in cut], options)[1]
        unquoted = (re.sub('"[^"]*"', "", line) for line in head)
        counts = Counter(line.count(delimiter) for line in unquoted if delimiter in line)
        is_named = source.suffix == ".tsv" and delimiter == "\t"
        return weight, HEAD if is_named else max(counts.values(), default=0)

    return max("\t;," if any(map(re.compile("[\t;]").search, head[:1])) else ",\t;", key=merit)


def _is_quoted(lines: Iterator[str]) -> bool:
    """In TSV a quote is text, unless the whole file is quoted as a spreadsheet would do it."""
    width, is_needed = 0, False
    try:
        for number, (cells, raw) in enumerate(_quoted_records(lines, "\t")):
            if '"' in raw[0] and not is_needed:
                bare = raw[0].rstrip("\r\n").split("\t")
                unquoted = [cell for cell in cells if cell not in bare]
                if len(raw) > 1 or len(bare) > len(cells):
                    is_needed = len(cells) >= width and not reads_as_rows(raw, len(cells))
                else:
                    is_needed = any(
                        '"' in cell or (number < HEAD and len(cells) > width and _is_name(cell))
                        for cell in unquoted
                    )
            width = max(width, len(cells))
    except csv.Error:
        return False
    return is_needed


def _is_name(cell: str) -> bool:
    return role_of(cell) != NO_LANGUAGE


def _quoted_records(lines: Iterator[str], delimiter: str) -> Iterator[Record]:
    raw: list[str] = []

    def noted() -> Iterator[str]:
        size = 0
        for line in lines:
            size = size + len(line) if raw else len(line)
            if size > MAX_RECORD:
                raise csv.Error("the row is too long")
            raw.append(line)
            yield line

    spaced = delimiter != "\t"
    for cells in csv.reader(noted(), delimiter=delimiter, strict=True, skipinitialspace=spaced):
        yield cells, raw
        raw = []


def _rows(records: Iterator[Record], number: int, name: str) -> Iterator[Cells]:
    width = 0
    try:
        for cells, raw in records:
            if len(raw) > 1:
                cells = _with_line_feeds(cells, raw)
            values = [(from_text(cell) if cell[:1] == "'" else cell).strip() for cell in cells]
            if any(values):
                if len(values) < width and not raw[-1].endswith(("\n", "\r")):
                    raise damaged(name, f"it ends in the middle of line {number}")
                # Only where every row is complete does a short one tell of a cut.
                width = len(values) if len(values) >= width >= 0 else -1
                yield Cells(number, values)
            number += len(raw)
    except csv.Error as error:
        raise RefusalError(
            f"A cell in line {number} of {name} starts with a quote but does not end with it, is "
            f"too long, or the file is cut short ({error}). Put the whole cell in quotes, and "
            "double the quotes inside it."
        ) from error


def _with_line_feeds(cells: list[str], raw: list[str]) -> list[str]:
    """A break in a cell is LF if it is spelled as the row's own end is."""
    if raw[-1].endswith("\n") and not raw[-1].endswith("\r\n"):
        return cells
    end = "\r" if raw[-1].endswith("\r") or raw[0].endswith("\r") else "\r\n"
    return [cell.replace("\r\n", "\n").replace(end, "\n") for cell in cells]
