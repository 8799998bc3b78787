"""CSV that a spreadsheet opens with the right letters, and in which it runs no formula."""

import csv
import re
from pathlib import Path

from multitext.formats.table import Table

# Apostrophes count too, so that taking one away always gives the text back.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@])")


def as_text(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell) else cell


def write(table: Table, path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", *table.columns])
        writer.writerows(map(as_text, (row.id, *row.texts)) for row in table.rows)
