"""Write XLIFF from the first language to the last. Those between them go as notes."""

from collections.abc import Callable
from pathlib import Path

from multitext.formats import tagging
from multitext.formats.table import Row, Table
from multitext.formats.tagging import escape, quote
from multitext.formats.xliff import NAMESPACE
from multitext.languages.codes import exchange_tag


def write_1(table: Table, path: Path) -> None:
    table = tagging.with_languages_only(table)
    notes = _notes(table, "from")

    def unit(number: int, row: Row) -> str:
        return (
            f'<trans-unit id="{number}" resname={quote(row.id)} mt:id={quote(row.id)} '
            f'xml:space="preserve">{_pair(row)}{notes(row)}\n</trans-unit>'
        )

    start = (
        f'{_root("1.2")}>\n<file original="multitext" datatype="plaintext" '
        f"{_languages(table, 'source-language', 'target-language')}>\n<body>"
    )
    tagging.write(table, path, start, unit, "</body>\n</file>\n</xliff>")


def write_2(table: Table, path: Path) -> None:
    table = tagging.with_languages_only(table)
    notes = _notes(table, "category")

    def unit(number: int, row: Row) -> str:
        own = notes(row)
        return (
            f'<unit id="{number}" name={quote(row.id)} mt:id={quote(row.id)} xml:space="preserve">'
            f"{own and f'<notes>{own}</notes>'}<segment>{_pair(row)}\n</segment></unit>"
        )

    start = f'{_root("2.0")} {_languages(table, "srcLang", "trgLang")}>\n<file id="f1">'
    tagging.write(table, path, start, unit, "</file>\n</xliff>")


def _root(version: str) -> str:
    return (
        f'<xliff version="{version}" xmlns="urn:oasis:names:tc:xliff:document:{version}" '
        f'xmlns:mt="{NAMESPACE}"'
    )


def _languages(table: Table, source: str, target: str) -> str:
    first, *others = map(exchange_tag, table.columns)
    return f'{source}="{first}"' + (f' {target}="{others[-1]}"' if others else "")


def _pair(row: Row) -> str:
    source, *others = row.texts
    target = f"\n  <target>{escape(others[-1])}</target>" if others and others[-1] else ""
    return f"\n  <source>{escape(source)}</source>{target}"


def _notes(table: Table, shown_as: str) -> Callable[[Row], str]:
    """`shown_as` is the attribute by which a translator's tool tells notes apart."""
    attributes = [f'{shown_as}="{code}" mt:language="{code}"' for code in table.columns[1:-1]]
    attributes += [f"{shown_as}={quote(name)} mt:name={quote(name)}" for name in table.metadata]

    def notes(row: Row) -> str:
        texts = [*row.texts[1:-1], *map(row.metadata.get, table.metadata)]
        return "".join(
            f"\n  <note {own}>{escape(text)}</note>"
            for own, text in zip(attributes, texts, strict=True)
            if text is not None
        )

    return notes
