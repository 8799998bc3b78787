"""Write many rows fast. `bulk_create` takes six times as long, building an object for each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any, TypeVar, cast

from django.db import connection

from multitext.organizations.scopes import check_in_scope, current_organization_id
from multitext.organizations.tenancy import TenantModel

T = TypeVar("T")
ROWS_PER_STATEMENT = 50


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def insert_rows(
    model: type[TenantModel], columns: Sequence[str], rows: Sequence[tuple[int | str | None, ...]]
) -> None:
    """Insert rows of plain values for the organization in scope."""
    organization_id = current_organization_id()
    check_in_scope(organization_id)
    write_rows(model._meta.db_table, columns, rows, organization_id=cast(int, organization_id))


def write_rows(
    table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]], **shared: int
) -> None:
    """Insert values as the database takes them. `shared` are the same in every row."""
    quote, constants = connection.ops.quote_name, tuple(shared.values())
    target = f"{quote(table)} ({', '.join(map(quote, [*shared, *columns]))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row((*constants, *row))
        else:
            # SQLite spends more on starting and ending a statement than on a row.
            values = f"({', '.join([*map(str, constants), *['%s'] * len(columns)])})"
            for size, pages in groupby(batches(rows, ROWS_PER_STATEMENT), len):
                # A stream, since a restore's rows do not fit in memory.
                stream: Any = (list(chain.from_iterable(page)) for page in pages)
                cursor.executemany(
                    f"INSERT INTO {target} VALUES {', '.join([values] * size)}",  # noqa: S608
                    stream,
                )
