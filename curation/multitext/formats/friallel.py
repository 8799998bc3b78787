"""The export of Fria||el: a table of sources, with each target language's rounds beside them."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from multitext.errors import RefusalError
from multitext.formats import sheets
from multitext.formats.cells import as_text, from_text
from multitext.formats.decoding import read_ended_lines
from multitext.formats.headers import roles_of
from multitext.formats.ids import with_unique_ids
from multitext.formats.layout import Layout, no_language
from multitext.formats.options import Options
from multitext.formats.places import line_in
from multitext.formats.sources import Source, damaged
from multitext.formats.table import Row, Table
from multitext.languages.codes import is_full_code
from multitext.languages.wording import grouped, worded, worded_plural
from multitext.text.typed import MAX_LENGTH

ID = "sid"
MAX_ROUNDS = 10
WORK_COLUMN = re.compile(r"(.+)__(?:translation|translator|verif(?:ication|ier)_[1-9]|final)")


class Columns(NamedTuple):
    """The names of one target language's columns."""

    language: str

    def text(self, round: int) -> str:
        return f"{self.language}__" + (f"verification_{round}" if round else "translation")

    def author(self, round: int) -> str:
        return f"{self.language}__" + (f"verifier_{round}" if round else "translator")

    @property
    def final(self) -> str:
        return f"{self.language}__final"

    def names(self, rounds: int) -> list[str]:
        pairs = ((self.text(round), self.author(round)) for round in range(rounds))
        return [*(name for pair in pairs for name in pair), self.final]


def target_of(name: str) -> str | None:
    match = WORK_COLUMN.fullmatch(name)
    return match[1] if match and is_full_code(match[1]) else None


def targets_in(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(target_of, names))))


def check_is_plain(table: Table) -> Table:
    """Refuse to pass an export's translations off as metadata."""
    if targets := [code for code in targets_in(table.metadata) if code not in table.columns]:
        raise RefusalError(
            worded(
                "This is an export of Fria||el. To keep its history, choose “Move from Fria||el” "
                "or run `multitext work move`. For its text alone, give the language as in "
                "{column}={language}.",
                column=Columns(targets[0]).final,
                language=targets[0],
            )
        )
    return table


def is_untouched(source: Source) -> bool:
    """Whether a file starts as Fria||el starts it. A spreadsheet would have added a mark."""
    return source.start(4) == b"sid,"


def read(source: Source, options: Options) -> Table:
    """Unlike other tables, cell for cell as it stands. The rounds come as metadata."""
    records = _records(source, options)
    _, header = next(records)
    if repeated := [name for name in header if header.count(name) > 1]:
        raise RefusalError(
            worded(
                "{file} has two columns named {repeated}. Remove one.",
                file=source.name,
                repeated=repr(repeated[0]),
            )
        )
    layout = Layout.of(source.name, header, roles_of(header, options))
    if not layout.languages:
        raise no_language(source.name)

    def place(number: int) -> str:
        return line_in(number, source.name)

    def row(number: int, cells: list[str]) -> tuple[int, Row]:
        if len(cells) != len(header):
            raise RefusalError(
                worded_plural(
                    "There is {count} cell in {place}, but {header} in its header. If the file is "
                    "cut short, export it again.",
                    "There are {count} cells in {place}, but {header} in its header. If the file "
                    "is cut short, export it again.",
                    len(cells),
                    count=len(cells),
                    place=place(number),
                    header=len(header),
                )
            )
        if max(map(len, cells)) > MAX_LENGTH:
            raise RefusalError(
                worded(
                    "A text in {place} is longer than {limit} characters.",
                    place=place(number),
                    limit=grouped(MAX_LENGTH),
                )
            )
        facts = {name: cells[at] for name, at in layout.metadata.items() if cells[at]}
        return number, Row(cells[0], [cells[at] for at in layout.languages.values()], facts)

    rows = with_unique_ids((row(*record) for record in records), place)
    return replace(layout.table(rows), warnings=[], format="csv")


def write(table: Table, path: Path) -> None:
    """As Fria||el does, for its scripts: with no byte order mark. People open it too."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([ID, *table.columns])
        writer.writerows(map(as_text, [row.id, *row.texts]) for row in table.rows)


def write_workbook(table: Table, path: Path) -> None:
    sheets.write(path, "xlsx", [ID, *table.columns], ([row.id, *row.texts] for row in table.rows))


def _records(source: Source, options: Options) -> Iterator[tuple[int, list[str]]]:
    with source.open() as stream:
        reader = csv.reader(read_ended_lines(stream, source.name, options.encoding), strict=True)
        try:
            for cells in filter(any, reader):
                yield reader.line_num, list(map(from_text, cells))
        except csv.Error as error:
            raise damaged(
                source.name, worded("line {line}: {error}", line=reader.line_num, error=error)
            ) from error
