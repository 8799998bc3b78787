"""Read exported files without the product's own readers."""

import csv
import json
import re


def lines_of(path):
    # Bytes, because `str.splitlines` also cuts at U+2028 and U+0085.
    return [line.decode() for line in path.read_bytes().splitlines()]


def columns_of(path, format):
    """The ids under `id`, and each column's texts under its name."""
    if format == "jsonl":
        records = map(json.loads, lines_of(path))
        rows = [{"id": record["id"], **record["texts"]} for record in records]
    else:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = [
                {name: _unguarded(cell) for name, cell in row.items()}
                for row in csv.DictReader(file)
            ]
    return {name: [row.get(name, "") for row in rows] for name in set().union(*rows)}


def _unguarded(cell):
    """Without the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return re.sub(r"^'(?='*(?:[\t\r]|\s*[-=+@]))", "", cell)


def numbered(columns):
    """The columns, with the ids that line files get."""
    count = len(next(iter(columns.values())))
    return {"id": [str(number) for number in range(1, count + 1)], **columns}
