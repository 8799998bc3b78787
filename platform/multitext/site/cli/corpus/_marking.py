"""Write a table whose metadata must not be lost, such as the mark of a synthetic row."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from multitext.formats.marks import MACHINE_MADE, SYNTHETIC
from multitext.formats.registry import format_named
from multitext.formats.table import Row, Table
from multitext.site.cli.corpus._output import write_table


def write_marked(table: Table, format: str, path: Path) -> int:
    """Line files get a `metadata.tsv` beside them, which is read with their folder."""
    if not format_named(format).is_folder:
        return write_table(table, format, path)
    path.mkdir(parents=True)
    with (path / "metadata.tsv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, table.metadata, dialect="excel-tab", lineterminator="\n")
        writer.writeheader()

        def rows() -> Iterator[Row]:
            for row in table.rows:
                writer.writerow(table.metadata_of(row))
                yield row

        return write_table(replace(table, rows=rows()), format, path)


def write_result(table: Table, format: str, path: Path) -> int:
    """What a machine wrote must not come out of a tool as if people had written it."""
    is_marked = SYNTHETIC in table.metadata or MACHINE_MADE in table.metadata
    return (write_marked if is_marked else write_table)(table, format, path)
