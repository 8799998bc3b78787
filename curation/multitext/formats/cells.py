"""Rows of cells, as spreadsheets and delimited files have them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from multitext.errors import RefusalError
from multitext.formats.places import line_in
from multitext.languages.wording import worded

Value = str | int | float | Decimal | None
"""What can be written. Numbers stay numbers, and text stays text whatever it looks like."""
Values = Iterable[Sequence[Value]]

# Apostrophes count too, so that taking one away always gives the text back.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@])")


class NotText(str):
    """How a date or an error in a workbook is spelled. What was typed there is lost."""

    __slots__ = ()


class Cells(NamedTuple):
    number: int
    """The row of a workbook, or the line on which the row starts, from 1."""
    values: list[str]
    """Trimmed."""


@dataclass(frozen=True)
class Sheet:
    name: str
    """Of its file."""
    rows: Iterator[Cells]
    """Without the empty ones. Below a header, each is as wide as the header."""
    header: Sequence[str] = ()
    tab: str | None = None
    """Its own name, in a workbook."""
    warnings: list[str] = field(default_factory=list)

    def place(self, row: Cells, column: int | None = None) -> str:
        """For a message: `cell C3 of corpus.xlsx` or `line 3, column 2 of corpus.csv`."""
        number, file, sheet = row.number, self.name, self.tab
        if column is None:
            if sheet is None:
                return line_in(number, file)
            return worded(
                "row {number} of {file} (sheet {sheet})", number=number, file=file, sheet=sheet
            )
        if sheet is None:
            return worded(
                "line {number}, column {column} of {file}",
                number=number,
                column=column + 1,
                file=file,
            )
        cell = f"{letters(column)}{number}"
        return worded("cell {cell} of {file} (sheet {sheet})", cell=cell, file=file, sheet=sheet)

    def text(self, row: Cells, column: int) -> str:
        """A cell in which a date or an error would be a mistake."""
        value = row.values[column]
        if isinstance(value, NotText):
            place = self.place(row, column)
            fault = (
                worded(
                    "There is an error, {value}, in {place}, where text belongs.",
                    value=value,
                    place=place,
                )
                if value.startswith("#")
                else worded(
                    "There is a date or time, {value}, in {place}, where text belongs.",
                    value=value,
                    place=place,
                )
            )
            remedy = worded("Format the column as text and type the cell again.")
            raise RefusalError(f"{fault} {remedy}")
        return value

    def column(self, name: str) -> int | None:
        """Where the header has a name, in any case."""
        names = [each.lower() for each in self.header]
        return names.index(name.lower()) if name.lower() in names else None


def letters(column: int) -> str:
    """A spreadsheet's name for a column: A for 0, AA for 26."""
    rest, last = divmod(column, 26)
    return (letters(rest - 1) if rest else "") + chr(ord("A") + last)


def spelled_number(number: float) -> str:
    """As a spreadsheet shows it, in 15 digits: 1.0 is 1, and 0.1 + 0.2 is 0.3."""
    return str(int(number)) if number % 1 == 0 else f"{Decimal(f'{number:.15g}'):f}"


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell of a delimited file as a formula."""
    return f"'{cell}" if FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
