"""A table's rows as lines of JSON that are the same whichever database they came from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import IO, Any

import msgspec
from django.db import connection, models

from multitext.organizations.bulk import write_rows
from multitext.site.data.schema import Model

ROWS_PER_READ = 1000
BYTES_PER_READ = 2**20
# JSON lacks these, and the databases store them differently. A JSON column travels as its text.
SPELLED_OUT = (
    models.BinaryField,
    models.DateField,
    models.DecimalField,
    models.DurationField,
    models.TimeField,
    models.UUIDField,
)

Converters = Mapping[int, Callable[[Any], Any]]


def dump(model: Model, entry: IO[bytes]) -> int:
    """Return how many rows there were."""
    fields, quote = model._meta.concrete_fields, connection.ops.quote_name
    columns, encoder, count = [str(field.column) for field in fields], msgspec.json.Encoder(), 0
    converters = {
        place: partial(convert, expression=column, connection=connection)
        for place, column in enumerate(field.get_col(model._meta.db_table) for field in fields)
        for convert in connection.ops.get_db_converters(column)
    }
    entry.write(encoder.encode_lines([columns]))
    names, table = ", ".join(map(quote, columns)), quote(model._meta.db_table)
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {names} FROM {table} ORDER BY {quote(str(model._meta.pk.column))}")  # noqa: S608
        while rows := cursor.fetchmany(ROWS_PER_READ):
            entry.write(encoder.encode_lines(_converted(rows, converters)))
            count += len(rows)
    return count


def load(model: Model, entry: IO[bytes]) -> None:
    columns = msgspec.json.decode(entry.readline(), type=list[str])
    fields = {field.column: field for field in model._meta.concrete_fields}
    converters = {
        place: partial(_storable, fields[column])
        for place, column in enumerate(columns)
        if isinstance(fields.get(column), SPELLED_OUT)
    }
    write_rows(model._meta.db_table, columns, _read(entry, converters))


def _read(entry: IO[bytes], converters: Converters) -> Iterator[Sequence[Any]]:
    decoder = msgspec.json.Decoder(list[Any])
    while lines := entry.read(BYTES_PER_READ) + entry.readline():
        yield from _converted(decoder.decode_lines(lines), converters)


def _storable(field: "models.Field[Any, Any]", value: object) -> Any:
    return field.get_db_prep_save(field.to_python(value), connection)


def _converted(rows: Sequence[Sequence[Any]], converters: Converters) -> Sequence[Sequence[Any]]:
    if not converters:
        return rows
    changed = list(map(list, rows))
    for place, convert in converters.items():
        for row in changed:
            if row[place] is not None:
                row[place] = convert(row[place])
    return changed
