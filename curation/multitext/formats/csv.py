"""Write CSV and TSV that a spreadsheet opens with the right letters, and runs no formula in."""

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from multitext.errors import RefusalError
from multitext.formats.cells import Value, Values, as_text
from multitext.formats.delimited import spans_rows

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
            if delimiter == "\t" and any(isinstance(v, str) and spans_rows(v) for v in row):
                raise RefusalError(
                    f"Segment {row[0]} has a tab and a line break in one text, which a TSV cannot "
                    "tell from two rows. Export as CSV."
                )
            file.write(delimiter.join(map(spelled, row)) + "\n")
