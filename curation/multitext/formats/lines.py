"""Line files: one file per language, one line per segment, kept verbatim."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path, PurePath
from typing import IO

from multitext.errors import RefusalError
from multitext.formats.decoding import read_lines
from multitext.formats.table import Row, Table
from multitext.languages.codes import parse_code, script_of
from multitext.languages.filenames import Label, language_of_file
from multitext.text.scripts import is_written_in

SAMPLE_LINES = 200
OTHER_FORMATS = frozenset({
    ".csv", ".doc", ".docx", ".gz", ".json", ".jsonl", ".ods", ".odt", ".parquet", ".pdf", ".po",
    ".rtf", ".tbx", ".tmx", ".tsv", ".xlf", ".xliff", ".xls", ".xlsx", ".xml", ".xz", ".zip",
})  # fmt: skip


@dataclass(frozen=True)
class LineFile:
    name: str
    stream: IO[bytes]
    language: str | None = None
    """Overrules what the name says."""


def read(files: Sequence[LineFile], encoding: str = "utf-8") -> Table:
    """Read files side by side. A fault in their contents is raised as the rows are read."""
    names: dict[str, str] = {}
    readers = []
    for file in files:
        if PurePath(file.name).suffix.lower() in OTHER_FORMATS:
            raise RefusalError(
                f"{file.name} is not a line file. Give plain text: one file per language, "
                "one line per segment."
            )
        language, script_is_assumed = (
            Label(parse_code(file.language)) if file.language else language_of_file(file.name)
        )
        if language in names:
            raise RefusalError(
                f"{names[language]} and {file.name} are both {language}. "
                "Give one file per language."
            )
        names[language] = file.name
        lines = read_lines(file.stream, file.name, encoding)
        readers.append(_in_script(lines, file.name, language) if script_is_assumed else lines)
    return Table(list(names), _rows(files, readers))


def _in_script(lines: Iterator[str], name: str, language: str) -> Iterator[str]:
    """Refuse a short code that misleads: `nko` is Nkonya, in Latin letters, and not Nko."""
    first = list(islice(lines, SAMPLE_LINES))
    if not is_written_in(script_of(language), " ".join(first)):
        raise RefusalError(
            f"The name {name} reads as {language}, but the text is in another script. Put the "
            "language's full code in the name, as in corpus.nqo_Nkoo."
        )
    return chain(first, lines)


def _rows(files: Sequence[LineFile], readers: Sequence[Iterator[str]]) -> Iterator[Row]:
    for number, texts in enumerate(zip_longest(*readers), 1):
        if None in texts:
            surplus = {
                file.name: _surplus(text, reader)
                for file, text, reader in zip(files, texts, readers, strict=True)
            }
            raise _unequal(number - 1, surplus)
        yield Row(str(number), texts)


def _surplus(first: str | None, rest: Iterator[str]) -> list[bool]:
    """For each line past the end of the shortest file, whether it has text."""
    return [] if first is None else [bool(first.strip()), *(bool(line.strip()) for line in rest)]


def _unequal(shared: int, surplus: dict[str, list[bool]]) -> RefusalError:
    shortest = min(surplus, key=lambda name: len(surplus[name]))
    longest = max(surplus, key=lambda name: len(surplus[name]))
    hint = "" if any(surplus[longest]) else f" {longest} ends in empty lines: remove them."
    return RefusalError(
        f"{shortest} has {shared} lines but {longest} has {shared + len(surplus[longest])}. "
        f"Line files must be equally long.{hint}"
    )


def write(table: Table, folder: Path) -> None:
    folder.mkdir()
    with ExitStack() as stack:
        files = [
            stack.enter_context((folder / column).open("w", encoding="utf-8", newline=""))
            for column in table.columns
        ]
        for row in table.rows:
            for file, column, text in zip(files, table.columns, row.texts, strict=True):
                if "\n" in text or "\r" in text:
                    raise RefusalError(
                        f"Segment {row.id} has a line break in {column}, which a line file "
                        "cannot hold. Export as JSONL."
                    )
                file.write(text + "\n")
