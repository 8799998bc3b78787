"""TBX glossaries: versions 2 and 3 in, TBX-Basic 2 out.

An entry's notes and definitions are the metadata `note`, and its deprecated terms in the last
language `discouraged`.
"""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from multitext.formats import tagging
from multitext.formats.markup import add_fact, language_of, line_of, name_of, text_of, units
from multitext.formats.options import Options
from multitext.formats.records import Record, table_of
from multitext.formats.sources import Source
from multitext.formats.table import Row, Table
from multitext.formats.tagging import escape
from multitext.languages.codes import exchange_tag

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

NOTE, DISCOURAGED, BETWEEN_FORMS = "note", "discouraged", "; "
STATUS_TYPES = {"administrativeStatus", "normativeAuthorization", "usageStatus"}
UNWANTED = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")
NOTE_TYPES = {"definition", "explanation", "usageNote"}
DEPRECATED = '<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote>'


def read(source: Source, options: Options) -> Table:
    entries = units(source, options, "termEntry", "conceptEntry")
    return table_of(source.name, chain.from_iterable(map(_records, entries)), options)


def write(table: Table, path: Path) -> None:
    table = tagging.with_languages_only(table)
    tags = [exchange_tag(column) for column in table.columns]

    def entry(number: int, row: Row) -> str:
        terms = [f"<tig><term>{escape(text)}</term></tig>" if text else "" for text in row.texts]
        for form in filter(None, row.metadata.get(DISCOURAGED, "").split(BETWEEN_FORMS)):
            terms[-1] += f"<tig><term>{escape(form)}</term>{DEPRECATED}</tig>"
        sets = "".join(
            f'\n  <langSet xml:lang="{tag}">{own}</langSet>'
            for tag, own in zip(tags, terms, strict=True)
            if own
        )
        note = escape(row.metadata.get(NOTE, ""))
        return f'<termEntry id="c{number}">{note and f"<note>{note}</note>"}{sets}\n</termEntry>'

    start = (
        f'<martif type="TBX-Basic" xml:lang="{tags[0]}">\n<martifHeader><fileDesc><sourceDesc>'
        "<p>multitext</p></sourceDesc></fileDesc></martifHeader>\n<text><body>"
    )
    tagging.write(table, path, start, entry, "</body></text>\n</martif>")


def _records(entry: "Element") -> Iterator[Record]:
    """A row of the preferred terms, and one more for each synonym."""
    wanted, unwanted = _terms(entry)
    metadata: dict[str, str] = {}
    for node in entry.iter():
        if name_of(node) == "note" or node.get("type") in NOTE_TYPES:
            add_fact(metadata, NOTE, text_of(node).strip())
    for index, (label, forms) in enumerate(unwanted.items(), 1):
        name = DISCOURAGED if index == len(unwanted) else f"{DISCOURAGED} {label}"
        add_fact(metadata, name, BETWEEN_FORMS.join(forms))
    preferred = {label: terms[0] if terms else "" for label, terms in wanted.items()}
    synonyms = [{label: term} for label, terms in wanted.items() for term in terms[1:]]
    for other in [{}, *synonyms]:
        yield Record(line_of(entry), None, list((preferred | other).items()), dict(metadata))


def _terms(entry: "Element") -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """By language, with the document's own first: the terms to use, and those to avoid."""
    working = language_of(entry.getroottree().getroot()).lower()[:2]
    sets = list(entry.iter("{*}langSet", "{*}langSec"))
    sets.sort(key=lambda each: language_of(each).lower()[:2] != working)
    wanted: dict[str, list[str]] = {language_of(each): [] for each in sets}
    unwanted: dict[str, list[str]] = {label: [] for label in wanted}
    for language in sets:
        groups = language.iter("{*}tig", "{*}ntig", "{*}termSec")
        for group in sorted(groups, key=lambda each: not _status(each).startswith("preferred")):
            terms = unwanted if _status(group).startswith(UNWANTED) else wanted
            terms[language_of(language)] += [
                text_of(each).strip() for each in group.iter("{*}term")
            ]
    return wanted, unwanted


def _status(group: "Element") -> str:
    for node in group.iter():
        if STATUS_TYPES & {node.get("type"), name_of(node)}:
            return text_of(node).strip().lower().replace(" ", "")
    return ""
