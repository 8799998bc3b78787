"""Find a language among a table's columns."""

from collections.abc import Mapping

from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.languages.wording import either, worded


def column_of(table: Table, language: str, name: str = "") -> int:
    lack = (
        worded("{name} has no {language}.", name=name, language=language)
        if name
        else worded("The corpus has no {language}.", language=language)
    )
    return column_or_refusal(table, language, lack)


def column_or_refusal(table: Table, language: str, lack: str) -> int:
    if language not in table.columns:
        present = worded("Its languages: {names}.", names=", ".join(table.columns))
        raise RefusalError(f"{lack} {present}")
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
