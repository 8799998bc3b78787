"""Files say in their metadata what no person wrote. A dataset says it in its columns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from multitext.datasets.models import Column
from multitext.formats import marks
from multitext.formats.marks import MACHINE_MADE, SYNTHETIC
from multitext.formats.table import Row, Table


def labelled(table: Table, columns: Sequence[Column]) -> Table:
    """For an export. Where the rows say that they are synthetic, that is label enough."""
    silent = {Column.Origin.IMPORTED, *[Column.Origin.SYNTHETIC] * (SYNTHETIC in table.metadata)}
    if not (made := [each.language for each in columns if each.origin not in silent]):
        return table
    rows = (marks.as_machine_made(row, *made) for row in table.rows)
    return replace(table, rows=rows, metadata=list(dict.fromkeys([*table.metadata, MACHINE_MADE])))


def unlabelled(table: Table) -> tuple[Table, Mapping[str, str]]:
    """For an import: the table, and its languages' origins, which fill as its rows are read."""
    origins: dict[str, str] = {}

    def rows() -> Iterator[Row]:
        for row in table.rows:
            if SYNTHETIC in row.metadata:
                origins[marks.synthetic_language(row)] = Column.Origin.SYNTHETIC
            if MACHINE_MADE in row.metadata:
                for language in marks.machine_made_languages(row):
                    origins.setdefault(language, Column.Origin.MACHINE)
                others = {k: v for k, v in row.metadata.items() if k != MACHINE_MADE}
                yield row._replace(metadata=others)
            else:
                yield row

    names = [each for each in table.metadata if each != MACHINE_MADE]
    return replace(table, rows=rows(), metadata=names), origins


def record_origins(columns: Sequence[Column], origins: Mapping[str, str]) -> None:
    for column in columns:
        if column.language in origins:
            Column.objects.filter(pk=column.pk).update(origin=origins[column.language])
