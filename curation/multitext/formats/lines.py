"""Line files: one file per language, one line per segment, kept verbatim."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path, PurePath
from typing import IO

from multitext.errors import RefusalError
from multitext.formats.decoding import read_lines
from multitext.formats.marks import MACHINE_MADE, SYNTHETIC
from multitext.formats.sources import Source
from multitext.formats.table import Row, Table, peek
from multitext.languages.codes import parse_code, script_of
from multitext.languages.filenames import Label, language_of_file
from multitext.languages.wording import worded, worded_plural
from multitext.text.scripts import is_written_in

BOM = "\ufeff"
METADATA_FILE = "metadata.tsv"
SAMPLE_LINES = 200
OTHER_FORMATS = frozenset({
    ".csv", ".doc", ".docx", ".gz", ".json", ".jsonl", ".ods", ".odt", ".parquet", ".pdf", ".po",
    ".rtf", ".tbx", ".tmx", ".tsv", ".xlf", ".xliff", ".xls", ".xlsx", ".xml", ".xz", ".zip",
})  # fmt: skip


@dataclass(frozen=True)
class LineFile:
    """A `Source` that is open already."""

    name: str
    stream: IO[bytes]
    language: str | None = None
    """Overrules what the name says."""

    def open(self) -> AbstractContextManager[IO[bytes]]:
        return nullcontext(self.stream)


def read(files: Sequence[Source | LineFile], encoding: str = "utf-8") -> Table:
    """Read files side by side. A fault in their contents is raised as the rows are read."""
    names: dict[str, str] = {}
    readers = []
    strays: dict[str, list[int]] = {}
    for file in files:
        if PurePath(file.name).suffix.lower() in OTHER_FORMATS:
            raise RefusalError(
                worded(
                    "{file} is not a line file. Give plain text: one file per language, one line "
                    "per segment.",
                    file=file.name,
                )
            )
        language, script_is_assumed = (
            Label(parse_code(file.language)) if file.language else language_of_file(file.name)
        )
        if language in names:
            raise RefusalError(
                worded(
                    "{other} and {file} are both {language}. Give one file per language.",
                    other=names[language],
                    file=file.name,
                    language=language,
                )
            )
        names[language] = file.name
        lines = _lines(file, encoding, strays.setdefault(file.name, []))
        readers.append(_in_script(lines, file.name, language) if script_is_assumed else lines)
    return Table(list(names), _rows(list(names.values()), readers, strays), labels=names)


def abreast(paths: Sequence[Path], encoding: str) -> Iterator[Row]:
    """Files that have any names and no language, but must be equally long."""
    names = list(map(str, paths))
    strays: dict[str, list[int]] = {name: [] for name in names}
    with ExitStack() as stack:
        files = [LineFile(str(path), stack.enter_context(path.open("rb"))) for path in paths]
        yield from _rows(names, [_lines(e, encoding, strays[e.name]) for e in files], strays)


def _lines(file: Source | LineFile, encoding: str, strays: list[int]) -> Iterator[str]:
    with file.open() as stream:
        yield from read_lines(stream, file.name, encoding, strays)


def _in_script(lines: Iterator[str], name: str, language: str) -> Iterator[str]:
    """Refuse a short code that misleads: `nko` is Nkonya, in Latin letters, and not Nko."""
    first, lines = peek(lines, SAMPLE_LINES)
    if not is_written_in(script_of(language), " ".join(first)):
        raise RefusalError(
            worded(
                "The name {name} reads as {language}, but the text is in another script. Put the "
                "language's full code in the name, as in corpus.nqo_Nkoo.",
                name=name,
                language=language,
            )
        )
    return lines


def _rows(
    names: list[str], readers: list[Iterator[str]], strays: dict[str, list[int]]
) -> Iterator[Row]:
    for number, texts in enumerate(zip_longest(*readers), 1):
        if None in texts:
            rests = map(_surplus, texts, readers)
            raise _unequal(number - 1, list(zip(names, rests, strict=True)), strays)
        yield Row(str(number), texts)


def _surplus(first: str | None, rest: Iterator[str]) -> Counter[bool]:
    """The lines past the end of the shortest file, by whether they have text."""
    return Counter(bool(line.strip()) for line in ([] if first is None else chain([first], rest)))


def _unequal(
    shared: int, surplus: list[tuple[str, Counter[bool]]], strays: dict[str, list[int]]
) -> RefusalError:
    shortest, _ = min(surplus, key=lambda each: each[1].total())
    longest, extra = max(surplus, key=lambda each: each[1].total())
    hint = (
        ""
        if extra[True]
        else worded("{longest} ends in empty lines: remove them.", longest=longest)
    )
    if strays[longest]:
        hint = worded(
            "Line {line} of {longest} has a stray carriage return (CR), which ends a line: "
            "remove it.",
            line=strays[longest][0],
            longest=longest,
        )
    fault = worded_plural(
        "{shortest} has {count} line but {longest} has {more}. Line files must be equally long.",
        "{shortest} has {count} lines but {longest} has {more}. Line files must be equally long.",
        shared,
        count=shared,
        shortest=shortest,
        longest=longest,
        more=shared + extra.total(),
    )
    return RefusalError(f"{fault} {hint}".strip())


def write(table: Table, folder: Path, *, with_metadata: bool = False) -> None:
    """What a machine wrote must not pass for people's, so its marks go into `metadata.tsv`."""
    folder.mkdir()
    with ExitStack() as stack:
        files = [
            stack.enter_context((folder / column).open("w", encoding="utf-8", newline=""))
            for column in table.columns
        ]
        facts = None
        if with_metadata or {SYNTHETIC, MACHINE_MADE}.intersection(table.metadata):
            beside = (folder / METADATA_FILE).open("w", encoding="utf-8", newline="")
            facts = csv.DictWriter(
                stack.enter_context(beside),
                table.metadata,
                dialect="excel-tab",
                lineterminator="\n",
            )
            facts.writeheader()
        for row in table.rows:
            if facts:
                facts.writerow(table.metadata_of(row))
            for file, column, text in zip(files, table.columns, row.texts, strict=True):
                if "\n" in text or "\r" in text:
                    raise RefusalError(
                        worded(
                            "Segment {id} has a line break in {column}, which a line file cannot "
                            "hold. Export as JSONL.",
                            id=row.id,
                            column=column,
                        )
                    )
                # A reader takes the first mark for the file's own, so the text's needs another.
                mark = BOM if text.startswith(BOM) and not file.tell() else ""
                file.write(f"{mark}{text}\n")
