"""Find a language among a table's columns."""

from collections.abc import Mapping

from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.languages.wording import either, worded


def column_of(table: Table, language: str, name: str = "") -> int:
    if language not in table.columns:
        name = name or worded("The corpus")
        raise RefusalError(
            worded(
                "{name} has no {language}. It has {names}.",
                name=name,
                language=language,
                names=", ".join(table.columns),
            )
        )
    return list(table.columns).index(language)


def shared_language(tables: Mapping[str, Table]) -> str:
    """The one language that all the tables have."""
    columns = [set(table.columns) for table in tables.values()]
    shared = sorted(set.intersection(*columns))
    if not shared:
        raise RefusalError(worded("No language is in each of {names}.", names=", ".join(tables)))
    if len(shared) > 1:
        raise RefusalError(
            worded("Say which language is the pivot: {names}.", names=either(shared))
        )
    return shared[0]
