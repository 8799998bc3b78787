"""Find a language among a table's columns."""

from collections.abc import Mapping

from multitext.errors import RefusalError
from multitext.formats.table import Table


def column_of(table: Table, language: str, name: str = "The corpus") -> int:
    if language not in table.columns:
        raise RefusalError(f"{name} has no {language}. It has {', '.join(table.columns)}.")
    return list(table.columns).index(language)


def shared_language(tables: Mapping[str, Table]) -> str:
    """The one language that all the tables have."""
    columns = [set(table.columns) for table in tables.values()]
    shared = sorted(set.intersection(*columns))
    if not shared:
        raise RefusalError(f"No language is in each of {', '.join(tables)}.")
    if len(shared) > 1:
        raise RefusalError(f"Say which language is the pivot: {' or '.join(shared)}.")
    return shared[0]
