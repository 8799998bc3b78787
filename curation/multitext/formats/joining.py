"""Make one table of several files: one after another, or side by side."""

import json
from collections import ChainMap
from collections.abc import Generator, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from multitext.errors import RefusalError
from multitext.formats.ids import scratch_database, with_unique_ids
from multitext.formats.table import Row, Table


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
        raise RefusalError(f"{named[0]} has ids but another file has none. Give all or none ids.")

    def rows() -> Iterator[tuple[int, Row]]:
        for index, (_, table) in enumerate(parts):
            order = [table.columns.index(column) for column in columns]
            for row in table.rows:
                yield index, row._replace(texts=[row.texts[column] for column in order])

    if has_ids:
        return with_unique_ids(rows(), lambda index: parts[index].name)
    return (row._replace(id=str(number)) for number, (_, row) in enumerate(rows(), 1))


def _side_by_side(parts: Sequence[Part], columns: Sequence[str]) -> Iterator[Row]:
    lead = next((part for part in parts if part.table.has_ids), parts[0])
    streams = [iter(part.table.rows) for part in parts]
    # Files with ids wait for the lead's id, in whatever order they are.
    followers = {
        index: _by_id(part, lead.name)
        for index, part in enumerate(parts)
        if part.table.has_ids and part is not lead
    }
    for follower in followers.values():
        next(follower)
    in_step = [index for index in range(len(parts)) if index not in followers]
    for count, abreast in enumerate(zip_longest(*(streams[index] for index in in_step))):
        rows = dict(zip(in_step, abreast, strict=True))
        if None in abreast:
            short, long = in_step[abreast.index(None)], next(i for i in in_step if rows[i])
            raise RefusalError(
                f"{parts[short].name} has {count} segments but {parts[long].name} has "
                f"{count + 1 + sum(1 for _ in streams[long])}. Files that are joined without "
                "ids must be equally long."
            )
        id = rows[parts.index(lead)].id
        rows |= {index: follower.send(id) for index, follower in followers.items()}
        yield _merged(id, columns, [(parts[index], row) for index, row in rows.items() if row])
    for follower in followers.values():
        follower.send(None)


def _by_id(part: Part, lead: str) -> Generator[Row | None, str | None, None]:
    """Answer each id with its row, if there is one. After `None`, no row may be left."""
    with scratch_database() as waiting:
        waiting.execute("CREATE TABLE rows (id TEXT PRIMARY KEY, content)")
        contents = (
            (row.id, json.dumps([row.texts, dict(row.metadata)])) for row in part.table.rows
        )
        waiting.executemany("INSERT INTO rows VALUES (?, ?)", contents)
        id = yield None
        while id is not None:
            found = waiting.execute("SELECT content FROM rows WHERE id = ?", [id]).fetchone()
            waiting.execute("DELETE FROM rows WHERE id = ?", [id])
            id = yield found and Row(id, *json.loads(found[0]))
        if left := waiting.execute("SELECT id FROM rows").fetchone():
            raise RefusalError(
                f"{part.name} has the id {left[0]}, which {lead} lacks. Give the file that has "
                "every segment first."
            )
    yield None


def _merged(id: str, columns: Sequence[str], rows: Sequence[tuple[Part, Row]]) -> Row:
    texts, metadata = dict.fromkeys(columns, ""), dict[str, str]()
    for part, row in rows:
        for column, text in zip(part.table.columns, row.texts, strict=True):
            if text and texts[column] and text.strip() != texts[column].strip():
                raise RefusalError(
                    f"{part.name} and another file both have {column}, and differ in segment "
                    f"{id}. Give each language once."
                )
            texts[column] = texts[column] or text
        metadata = {**row.metadata, **metadata}
    return Row(id, list(texts.values()), metadata)
