"""Write many rows fast. `bulk_create` takes six times as long, building an object for each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from django.db import connection

from multitext.organizations.scopes import check_in_scope, current_organization_id
from multitext.organizations.tenancy import TenantModel

T = TypeVar("T")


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
    quote = connection.ops.quote_name
    names = ", ".join(map(quote, ["organization_id", *columns]))
    target = f"{quote(model._meta.db_table)} ({names})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row((organization_id, *row))
        else:
            values = f"{organization_id}{', %s' * len(columns)}"
            cursor.executemany(f"INSERT INTO {target} VALUES ({values})", rows)  # noqa: S608
