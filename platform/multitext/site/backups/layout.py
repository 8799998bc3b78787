"""What a backup's zip holds."""

from datetime import datetime

import msgspec

from multitext.site.data.schema import Migration

FORMAT = 1
MANIFEST = "backup.json"
SECRET_KEY = "secret-key"  # noqa: S105 (the name of an entry)


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    multitext: str
    taken_at: datetime
    migrations: list[Migration]
    """Those that the database had. They say which tables and columns follow."""
    rows: dict[str, int]
    """How many each table has."""
    files: list[str]
    lost_files: list[str]
    """Named by a row, but not in the storage."""


def table_entry(table: str) -> str:
    """A line of column names, then a line for each row. Each is a JSON list."""
    return f"tables/{table}.jsonl"


def file_entry(name: str) -> str:
    return f"files/{name}"
