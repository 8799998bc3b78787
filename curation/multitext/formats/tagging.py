"""Write XML one unit at a time, from templates and escaped text."""

import re
from collections.abc import Callable
from pathlib import Path

from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.languages.codes import is_full_code
from multitext.languages.wording import worded

NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def escape(text: str) -> str:
    """Unless it is a reference, a parser turns CR into LF."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace("\r", "&#13;")


def quote(text: str) -> str:
    """An attribute's value with its quotes. A parser turns a plain LF or tab into a space."""
    text = escape(text).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")
    return f'"{text}"'


def with_languages_only(table: Table) -> Table:
    """Columns such as `nqo_Nkoo.v1` have no language tag, so they go as metadata."""
    others = [column for column in table.columns if not is_full_code(column)]
    if not others:
        return table
    columns = [column for column in table.columns if column not in others]

    def moved(row: Row) -> Row:
        texts = dict(zip(table.columns, row.texts, strict=True))
        return Row(row.id, [texts.pop(column) for column in columns], {**row.metadata, **texts})

    return Table(columns, map(moved, table.rows), [*others, *table.metadata])


def write(table: Table, path: Path, start: str, unit: Callable[[int, Row], str], end: str) -> None:
    """`unit` is given each row after its position."""
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{start}\n')
        for number, row in enumerate(table.rows, 1):
            markup = unit(number, row)
            if found := NOT_XML.search(markup):
                raise _not_xml(table, row, found[0])
            file.write(markup + "\n")
        file.write(end + "\n")


def _not_xml(table: Table, row: Row, character: str) -> RefusalError:
    code, texts = f"{ord(character):04X}", zip(table.columns, row.texts, strict=True)
    column = next((column for column, text in texts if character in text), None)
    fault = (
        worded(
            "Segment {id} has the control character U+{code} in {column}.",
            id=row.id,
            code=code,
            column=column,
        )
        if column
        else worded(
            "Segment {id} has the control character U+{code} in its metadata.", id=row.id, code=code
        )
    )
    remedy = worded("XML cannot hold it. Remove it, or export as JSONL.")
    return RefusalError(f"{fault} {remedy}")
