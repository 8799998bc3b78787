"""Read a table as a glossary's entries."""

from collections.abc import Iterator
from typing import NamedTuple

from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.glossary.models import MAX_DISCOURAGED, MAX_ENTRIES, MAX_NOTE_LENGTH, MAX_TERM_LENGTH
from multitext.languages.wording import grouped, worded
from multitext.text.typed import clean_typed

Pair = tuple[str, str]
ANY_PAIR = ("", "")


class Entry(NamedTuple):
    source: str
    target: str
    note: str
    discouraged: list[str]


def pair_in(table: Table, wanted: Pair) -> Pair:
    """Of two languages, the first is the source unless `wanted` says otherwise."""
    present = ", ".join(table.columns)
    if missing := [code for code in wanted if code and code not in table.columns]:
        raise RefusalError(
            worded(
                "The files have no {language}. They have {present}.",
                language=missing[0],
                present=present,
            )
        )
    others = [code for code in table.columns if code not in wanted]
    if len(table.columns) < 2 or (len(table.columns) > 2 and not all(wanted)):
        raise RefusalError(
            worded(
                "A dictionary has two languages, and the files have {present}. Give two, or "
                "choose a source and a target.",
                present=present,
            )
        )
    source, target = (code or others.pop(0) for code in wanted)
    if source == target:
        raise RefusalError(worded("A glossary lies between two languages. Choose another target."))
    return source, target


def entries_in(table: Table, pair: Pair, limit: int = MAX_ENTRIES) -> Iterator[Entry]:
    """One for each row, empty ones included."""
    places = [table.columns.index(code) for code in pair]
    for line, row in enumerate(table.rows, 1):
        if line > limit:
            raise RefusalError(
                worded(
                    "An import holds at most {limit} lines. Split the files.", limit=grouped(limit)
                )
            )
        source, target = (clean_typed(row.texts[place]) for place in places)
        facts = {name.lower(): clean_typed(value) for name, value in row.metadata.items()}
        # In a file, the forms to avoid are those of the last language.
        listed = facts.get("discouraged", "") if pair[1] == table.columns[-1] else ""
        avoid = [form.strip() for form in listed.split(";") if form.strip()]
        if max(map(len, [source, target, *avoid])) > MAX_TERM_LENGTH:
            raise RefusalError(
                worded(
                    "Line {line} is longer than {limit} characters. Shorten it, or import "
                    "sentences as a dataset.",
                    line=line,
                    limit=MAX_TERM_LENGTH,
                )
            )
        if len(facts.get("note", "")) > MAX_NOTE_LENGTH or len(avoid) > MAX_DISCOURAGED:
            raise RefusalError(
                worded(
                    "Line {line} has a note of more than {limit} characters, or more than {forms} "
                    "forms to avoid. Shorten it.",
                    line=line,
                    limit=grouped(MAX_NOTE_LENGTH),
                    forms=MAX_DISCOURAGED,
                )
            )
        yield Entry(source, target, facts.get("note", ""), avoid)
