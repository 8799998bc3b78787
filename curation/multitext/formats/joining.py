"""Make one table of several files: one after another, or side by side."""

import json
from collections import ChainMap
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from multitext.errors import RefusalError
from multitext.formats.ids import scratch_database, with_unique_ids
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded, worded_plural


class Part(NamedTuple):
    name: str
    table: Table


def join(parts: Sequence[Part]) -> Table:
    """Files with the same languages add segments. Others add languages, by id or row for row."""
    if len(parts) == 1:
        return parts[0].table
    tables = [part.table for part in parts]
    columns = list(dict.fromkeys(column for table in tables for column in table.columns))
    names = list(dict.fromkeys(name for table in tables for name in table.metadata))
    have_ids = [table.has_ids for table in tables]
    if all(len(table.columns) == len(columns) for table in tables):
        rows, has_ids = _in_turn(parts, columns, all(have_ids)), all(have_ids)
    else:
        rows, has_ids = _side_by_side(parts, columns), any(have_ids)
    warnings = [warning for table in tables for warning in table.warnings]
    labels = dict(ChainMap(*(dict(table.labels) for table in tables)))
    return Table(columns, _then_warn(rows, tables, warnings), names, warnings, has_ids, labels)


def _then_warn(rows: Iterator[Row], tables: Sequence[Table], warnings: list[str]) -> Iterator[Row]:
    yield from rows
    warnings += [each for table in tables for each in table.warnings if each not in warnings]


def _in_turn(parts: Sequence[Part], columns: Sequence[str], has_ids: bool) -> Iterator[Row]:
    if not has_ids and (named := [part.name for part in parts if part.table.has_ids]):
        raise RefusalError(
            worded(
                "{named} has ids but another file has none. Put ids in every file, or in none.",
                named=named[0],
            )
        )

    def rows() -> Iterator[tuple[int, Row]]:
        for index, (_, table) in enumerate(parts):
            order = [table.columns.index(column) for column in columns]
            for row in table.rows:
                yield index, row._replace(texts=[row.texts[column] for column in order])

    if has_ids:
        return with_unique_ids(rows(), lambda index: parts[index].name)
    return (row._replace(id=str(number)) for number, (_, row) in enumerate(rows(), 1))


def _side_by_side(parts: Sequence[Part], columns: Sequence[str]) -> Iterator[Row]:
    """The first file with ids leads. Others with ids wait on the disk, in any order."""
    lead = next((part for part in parts if part.table.has_ids), parts[0])
    by_id = [part for part in parts if part.table.has_ids and part is not lead]
    in_step = [lead, *(part for part in parts if not part.table.has_ids and part is not lead)]
    with scratch_database() as waiting:
        waiting.execute("CREATE TABLE rows (id TEXT, part, content, PRIMARY KEY (id, part))")
        for index, (_, table) in enumerate(by_id):
            rows = ((r.id, index, json.dumps([r.texts, dict(r.metadata)])) for r in table.rows)
            waiting.executemany("INSERT INTO rows VALUES (?, ?, ?)", rows)
        for abreast in _abreast(in_step):
            id, found = abreast[0].id, list(zip(in_step, abreast, strict=True))
            if by_id:
                taken = waiting.execute("SELECT part, content FROM rows WHERE id = ?", [id])
                found += [(by_id[index], Row(id, *json.loads(row))) for index, row in taken]
                waiting.execute("DELETE FROM rows WHERE id = ?", [id])
            yield _merged(id, columns, found)
        for id, index in waiting.execute("SELECT id, part FROM rows LIMIT 1"):
            raise RefusalError(
                worded(
                    "{file} has the id {id}, which {first} lacks. Give the file that has every "
                    "segment first.",
                    file=by_id[index].name,
                    id=id,
                    first=lead.name,
                )
            )


def _abreast(parts: Sequence[Part]) -> Iterator[Sequence[Row]]:
    streams = [iter(part.table.rows) for part in parts]
    for count, rows in enumerate(zip_longest(*streams)):
        if None in rows:
            short, long = rows.index(None), next(index for index, row in enumerate(rows) if row)
            raise RefusalError(
                worded_plural(
                    "{shorter} has {count} segment but {longer} has {more}. Files that are "
                    "joined without ids must be equally long.",
                    "{shorter} has {count} segments but {longer} has {more}. Files that are "
                    "joined without ids must be equally long.",
                    count,
                    count=count,
                    shorter=parts[short].name,
                    longer=parts[long].name,
                    more=count + 1 + sum(1 for _ in streams[long]),
                )
            )
        yield rows


def _merged(id: str, columns: Sequence[str], rows: Sequence[tuple[Part, Row]]) -> Row:
    texts, metadata = dict.fromkeys(columns, ""), dict[str, str]()
    for part, row in rows:
        for column, text in zip(part.table.columns, row.texts, strict=True):
            if text and texts[column] and text.strip() != texts[column].strip():
                raise RefusalError(
                    worded(
                        "{part} and another file both have {column}, and differ in segment {id}. "
                        "Give each language once.",
                        part=part.name,
                        column=column,
                        id=id,
                    )
                )
            texts[column] = texts[column] or text
        metadata = {**row.metadata, **metadata}
    return Row(id, list(texts.values()), metadata)
