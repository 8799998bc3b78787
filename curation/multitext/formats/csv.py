"""Write CSV and TSV that a spreadsheet opens with the right letters, and runs no formula in."""

import io
import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from multitext.errors import RefusalError
from multitext.formats.cells import Value, Values, as_text
from multitext.formats.delimited import reads_as_rows

# The `csv` module would also quote a TSV cell with a quote inside, which line tools then misread.
NEEDS_QUOTES = {",": re.compile(r'[",;\t\r\n]'), "\t": re.compile(r'^"|[\t\r\n]')}


def write_cells(path: Path, header: Sequence[str], rows: Values, delimiter: str = ",") -> None:
    needs_quotes = NEEDS_QUOTES[delimiter].search

    def spelled(value: Value) -> str:
        if not isinstance(value, str):
            return "" if value is None else str(value)
        text = as_text(value)
        return '"' + text.replace('"', '""') + '"' if needs_quotes(text) else text

    with path.open("w", encoding="utf-8-sig", newline="") as file:
        for row in chain([header], rows):
            line = delimiter.join(map(spelled, row))
            if delimiter == "\t" and _passes_for_several(line, len(row)):
                raise RefusalError(
                    f"Segment {row[0]} has tabs and line breaks that TSV would read as several "
                    "rows. Export as CSV."
                )
            file.write(line + "\n")


def _passes_for_several(line: str, width: int) -> bool:
    return line.count("\t") >= width and reads_as_rows(io.StringIO(line, newline=""), width)
