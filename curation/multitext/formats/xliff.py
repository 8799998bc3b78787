"""Read XLIFF 1.2 and 2.0, the bilingual files of agencies and localization tools."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, cast

from multitext.formats.markup import XML, add_fact, language_of, line_of, name_of, text_of, units
from multitext.formats.options import Options
from multitext.formats.records import Record, table_of
from multitext.formats.sources import Source
from multitext.formats.table import Table

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

NAMESPACE = "urn:multitext:xliff"
"""Of our attributes: a unit's trusted `id`, and a note's `name` or `language`."""
OWN = f"{{{NAMESPACE}}}"
LANGUAGE_ATTRIBUTES = {
    "source": ("source-language", "srcLang"),
    "target": ("target-language", "trgLang"),
}
WHITESPACE = re.compile(r"[ \t\n]+")


def read(source: Source, options: Options) -> Table:
    found = units(source, options, "trans-unit", "unit")
    return table_of(source.name, chain.from_iterable(map(_records, found)), options)


def _records(unit: "Element") -> Iterator[Record]:
    """A unit of 2.0 may hold several segments, each of which is a row."""
    inherited = (pair for node in [unit, *unit.iterancestors()][::-1] for pair in node.items())
    context = cast(dict[str, str], dict(inherited))
    id, references, metadata = unit.get(f"{OWN}id"), [], dict[str, str]()
    for note in unit.iter("{*}note"):
        if language := note.get(f"{OWN}language"):
            references.append((language, text_of(note)))
        else:
            add_fact(metadata, note.get(f"{OWN}name", "note"), text_of(note))
    if id is None:
        add_fact(metadata, "unit_id", unit.get("id"))
        add_fact(metadata, "name", unit.get("resname") or unit.get("name"))
        add_fact(metadata, "document", context.get("original"))
    segments = [unit] if name_of(unit) == "trans-unit" else unit.findall("{*}segment")
    for segment in segments:
        sides = {name_of(child): child for child in segment}
        source, target = (_side(name, sides.get(name), context) for name in LANGUAGE_ATTRIBUTES)
        facts = dict(metadata)
        if id is None:
            add_fact(facts, "state", segment.get("state") or sides.get("target", unit).get("state"))
        yield Record(line_of(segment), id, [*source, *references, *target], facts)


def _side(name: str, side: "Element | None", context: dict[str, str]) -> list[tuple[str, str]]:
    """A language that the file does not state has the label `source` or `target`."""
    old, new = LANGUAGE_ATTRIBUTES[name]
    label = context.get(old) or context.get(new)
    if side is None:
        return [(label, "")] if label else []
    text = text_of(side)
    if side.get(f"{XML}space", context.get(f"{XML}space")) != "preserve":
        text = _unindented(text)
    label = language_of(side) or label
    return [(label or name, text)] if label or text else []


def _unindented(text: str) -> str:
    """Many tools mean a line break without saying `preserve`. None indents the line after it."""
    if "\n" in text:
        text = WHITESPACE.sub(lambda run: " " if "\n" in run[0].rstrip("\n") else run[0], text)
    return text.strip(" \t\n")
