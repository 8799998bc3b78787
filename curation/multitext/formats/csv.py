"""Write CSV and TSV that a spreadsheet opens with the right letters, and runs no formula in."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from multitext.errors import RefusalError
from multitext.formats.cells import Value, Values, as_text
from multitext.formats.delimited import spans_rows
from multitext.languages.wording import worded

BUFFER = 2**18


def write_cells(path: Path, header: Sequence[str], rows: Values, delimiter: str = ",") -> None:
    """The `csv` module would quote a TSV cell with a quote inside, which line tools misread."""
    is_csv = delimiter == ","

    def spelled(value: Value) -> str:
        if not isinstance(value, str):
            return "" if value is None else str(value)
        text = value if value[:1].isalnum() else as_text(value)
        # Each `in` is many times as fast as a regular expression.
        is_quoted = ("," in text or '"' in text or ";" in text) if is_csv else text[:1] == '"'
        if is_quoted or "\n" in text or "\r" in text or "\t" in text:
            return '"' + text.replace('"', '""') + '"'
        return text

    with path.open("w", BUFFER, "utf-8", newline="") as file:
        file.write("\ufeff")
        for row in chain([header], rows):
            if delimiter == "\t" and any(isinstance(v, str) and spans_rows(v) for v in row):
                raise RefusalError(
                    worded(
                        "Segment {id} has a tab and a line break in one text, which a TSV cannot "
                        "tell from two rows. Export as CSV.",
                        id=row[0],
                    )
                )
            file.write(delimiter.join(map(spelled, row)) + "\n")
