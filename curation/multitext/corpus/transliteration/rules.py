"""Read a table of rules, and apply it to a text. `tables/` has examples."""

import csv
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import regex

from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded
from multitext.text.characters import from_notation
from multitext.text.typed import MAX_LENGTH
from multitext.text.words import LETTER

TABLES = Path(__file__).with_name("tables")
MAX_LINES = 2000
MAX_PASSES = 10
MAX_CELL = 200
WORDS_REMEMBERED = 50_000

CLASS = regex.compile(r"\{\w+\}")
SYMBOL = regex.compile(rf"{CLASS.pattern}|#|(?:(?!{CLASS.pattern})[^#])+")
SCRIPT = regex.compile("[A-Z][a-z]{3}")
UNBROKEN = regex.compile(r"\S+")
EDGE = f"(?>(?<!{LETTER})|(?!{LETTER}))"


class Rule(NamedTuple):
    rank: tuple[int, int]
    """The longest match wins, then the longest context, then the first in the table."""
    pattern: str
    result: str


class Pass:
    """Goes through a word once. Contexts are read from the word as it came in."""

    def __init__(self, rules: list[Rule]) -> None:
        self._rules = sorted(rules, key=lambda rule: rule.rank, reverse=True)
        choices = "|".join(f"({rule.pattern})" for rule in self._rules)
        self._pattern = regex.compile(choices, regex.IGNORECASE)

    def apply(self, word: str) -> str:
        return self._pattern.sub(self._result, word)

    def _result(self, match: regex.Match[str]) -> str:
        result = self._rules[(match.lastindex or 1) - 1].result
        return result.capitalize() if match[0][:1].isupper() else result


class Rules:
    def __init__(self, text: str) -> None:
        self._classes = dict[str, str]()
        rows = self._rows(text)
        _, (self.source, self.target, *_) = next(rows, (0, ["", ""]))
        if not (SCRIPT.fullmatch(self.source) and SCRIPT.fullmatch(self.target)):
            raise RefusalError(
                worded(
                    "The rule table must start with the codes of two scripts, such as Tfng and "
                    "Latn, with a tab between them."
                )
            )
        try:
            self._own = regex.compile(rf"\p{{Script={self.source}}}")
        except regex.error as error:
            raise RefusalError(
                worded("{source} in the rule table is not a script of Unicode.", source=self.source)
            ) from error
        self._passes = [Pass(rules) for rules in self._read_passes(rows) if rules]
        if not 1 <= len(self._passes) <= MAX_PASSES:
            raise RefusalError(
                worded(
                    "The rule table must have rules, in at most {limit} passes.", limit=MAX_PASSES
                )
            )
        self._word = lru_cache(WORDS_REMEMBERED)(self._convert)

    def apply(self, text: str) -> str:
        return UNBROKEN.sub(lambda match: self._word(match[0]), text)

    def unmapped(self, result: str) -> list[str]:
        """The characters of the source script that are left in a result."""
        return self._own.findall(result) if self.source != self.target else []

    def _convert(self, word: str) -> str:
        for each in self._passes:
            word = each.apply(unicodedata.normalize("NFD", word))
            if len(word) > MAX_LENGTH:
                raise RefusalError(
                    worded(
                        "The rule table makes a word of over {limit} characters.",
                        limit=grouped(MAX_LENGTH),
                    )
                )
        return unicodedata.normalize("NFC", word)

    def _rows(self, text: str) -> Iterator[tuple[int, list[str]]]:
        lines = text.splitlines()
        if len(lines) > MAX_LINES:
            raise RefusalError(
                worded("The rule table has more than {limit} lines.", limit=grouped(MAX_LINES))
            )
        for number, line in enumerate(lines, 1):
            try:  # a spreadsheet puts quotes around some cells
                row = next(csv.reader([line], csv.excel_tab, strict=True))
            except csv.Error as error:
                raise RefusalError(
                    worded(
                        "Line {number} of the rule table has a stray quote. Write it as U+0022.",
                        number=number,
                    )
                ) from error
            cells = [cell.strip() for cell in [*row, "", "", "", ""][:4]]
            if any(cells) and not cells[0].startswith("#"):
                if max(map(len, cells)) > MAX_CELL:
                    raise RefusalError(
                        worded(
                            "Line {number} of the rule table has a cell of more than {limit} "
                            "characters.",
                            number=number,
                            limit=MAX_CELL,
                        )
                    )
                if " " in cells[0] + cells[2] + cells[3]:
                    raise RefusalError(
                        worded(
                            "Line {number} of the rule table has a space in a match. Put "
                            "tabs between cells.",
                            number=number,
                        )
                    )
                yield number, cells

    def _read_passes(self, rows: Iterator[tuple[int, list[str]]]) -> list[list[Rule]]:
        passes: list[list[Rule]] = [[]]
        for number, (old, new, before, after) in rows:
            if old == "---":
                passes.append([])
            elif CLASS.fullmatch(old) and old not in self._classes:
                if not (members := _literal(new.replace(" ", ""))):
                    raise RefusalError(
                        worded(
                            "Line {number} of the rule table must list the characters of {old}.",
                            number=number,
                            old=old,
                        )
                    )
                self._classes[old] = f"[{regex.escape(members)}]"
            elif old or (before and after):
                match, left, right = (self._parts(cell, number) for cell in (old, before, after))
                pattern = f"(?<={''.join(left)}){''.join(match)}(?={''.join(right)})"
                passes[-1].append(Rule((len(match), len(left + right)), pattern, _literal(new)))
            else:
                raise RefusalError(
                    worded(
                        "Line {number} of the rule table inserts a text, so it needs a "
                        "`before` and an `after`.",
                        number=number,
                    )
                )
        return passes

    def _parts(self, cell: str, number: int) -> list[str]:
        """A pattern for each place. None repeats, so that no table can make matching slow."""
        parts = []
        for symbol in SYMBOL.findall(cell):
            if symbol == "#":
                parts.append(EDGE)
            elif not CLASS.fullmatch(symbol):
                parts += map(regex.escape, _literal(symbol))
            elif symbol in self._classes:
                parts.append(self._classes[symbol])
            else:
                raise RefusalError(
                    worded(
                        "Line {number} of the rule table uses {symbol}, which no line above it "
                        "defines.",
                        number=number,
                        symbol=symbol,
                    )
                )
        return parts


def included() -> list[str]:
    return sorted(path.stem for path in TABLES.glob("*.tsv"))


def included_text(name: str) -> str:
    if name not in included():
        raise RefusalError(
            worded(
                "There is no rule table {name}. Choose from {names}.",
                name=repr(name),
                names=", ".join(included()),
            )
        )
    return (TABLES / f"{name}.tsv").read_text("utf-8")


def _literal(cell: str) -> str:
    return unicodedata.normalize("NFD", from_notation(cell))
