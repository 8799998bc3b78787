"""TMX, the translation memories of CAT tools: any version in, 1.4 out."""

from pathlib import Path
from typing import TYPE_CHECKING

from multitext.formats import tagging
from multitext.formats.markup import add_fact, language_of, line_of, name_of, text_of, units
from multitext.formats.options import Options
from multitext.formats.records import Record, table_of
from multitext.formats.sources import Source
from multitext.formats.table import Row, Table
from multitext.formats.tagging import escape, quote
from multitext.languages.codes import exchange_tag

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

OWN_ID = "x-multitext-id"
"""Real files repeat a `tuid`, so only this property is trusted as a segment's id."""
ATTRIBUTES = ("tuid", "id", "creationid", "creationdate", "changeid", "changedate")


def read(source: Source, options: Options) -> Table:
    return table_of(source.name, map(_record, units(source, options, "tu")), options)


def write(table: Table, path: Path) -> None:
    table = tagging.with_languages_only(table)
    tags = [exchange_tag(column) for column in table.columns]

    def unit(number: int, row: Row) -> str:
        props = "".join(
            f"<prop type={quote('x-' + name)}>{escape(value)}</prop>"
            for name, value in table.metadata_of(row).items()
        )
        # The first unit has every language, to keep their order. No unit may have none.
        is_whole = number == 1 or not any(row.texts)
        variants = "".join(
            f'\n  <tuv xml:lang="{tag}"><seg>{escape(text)}</seg></tuv>'
            for tag, text in zip(tags, row.texts, strict=True)
            if text or is_whole
        )
        own_id = f'<prop type="{OWN_ID}">{escape(row.id)}</prop>'
        return f"<tu tuid={quote(row.id)}>{own_id}{props}{variants}\n</tu>"

    start = (
        '<tmx version="1.4">\n<header creationtool="multitext" creationtoolversion="1" '
        f'segtype="sentence" o-tmf="multitext" adminlang="en" srclang="{tags[0]}" '
        'datatype="plaintext"/>\n<body>'
    )
    tagging.write(table, path, start, unit, "</body>\n</tmx>")


def _record(unit: "Element") -> Record:
    id, texts, metadata = None, [], dict[str, str]()
    for child in unit:
        name = name_of(child)
        if name == "tuv":
            text = "".join(text_of(each) for each in child if name_of(each) == "seg")
            texts.append((language_of(child), text))
            for note in (each for each in child if name_of(each) == "note"):
                add_fact(metadata, "note", note.text)
        elif child.get("type") == OWN_ID and id is None:
            id = child.text
        else:
            add_fact(metadata, child.get("type", name).removeprefix("x-"), child.text)
    for name in ATTRIBUTES if id is None else ():
        add_fact(metadata, "unit_id" if name in {"tuid", "id"} else name, unit.get(name))
    return Record(line_of(unit), id, texts, metadata)
