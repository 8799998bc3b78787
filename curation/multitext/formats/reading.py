"""Read whatever files a user brings as one table."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from multitext.errors import RefusalError
from multitext.formats import joining, lines, metadata, workbooks
from multitext.formats.detection import format_of
from multitext.formats.options import NO_LANGUAGE, Options
from multitext.formats.registry import READERS
from multitext.formats.sources import Source, in_archive, in_folder, listed
from multitext.formats.table import Table, peek
from multitext.languages.codes import script_of
from multitext.languages.wording import worded
from multitext.text.scripts import is_written_in, main_script

SAMPLE_ROWS = 200
SAMPLE_LENGTH = 3_000
PAPERS = "readme|licen[cs]e|copying|notice|citation|changelog"
PAPERWORK = re.compile(
    rf"({PAPERS.upper()})\b.*|(?i:({PAPERS})([-_.]\w+)?(\.(bib|cff|html|md|pdf|rst|txt))|{PAPERS})"
)
"""Not `notice.en` or `Citation sentences.csv`."""


def read(
    paths: Sequence[Path | Source],
    *,
    languages: Sequence[str] | None = None,
    encoding: str = "utf-8",
    format: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read files, folders and zip archives. A fault may be raised as late as the last row.

    `languages` overrules names and headers. Give one for each line file, or for each column of a
    table without a header (`id` and `-` are columns too), or give some as LABEL=LANG, where the
    label is a header, a language tag or a file's name.
    """
    if format and format not in READERS:
        raise RefusalError(
            worded(
                "{format} is not a format. Choose from {names}.",
                format=repr(format),
                names=", ".join(READERS),
            )
        )
    options = Options.parse(languages or (), encoding, sheet)
    sources = [source for path in paths for source in _unpacked(path)]
    sources = [replace(s, language=options.given(s.name) or s.language) for s in sources]
    sources = [source for source in sources if source.language != NO_LANGUAGE]
    if not sources:
        raise RefusalError(worded("There is no file to read."))
    kinds = [
        (source, format or format_of(source, options, len(sources) == 1)) for source in sources
    ]
    table = joining.join(_parts(kinds, options))
    options.check_all_used()
    folders = (path for path in paths if isinstance(path, Path) and path.is_dir())
    if inner := [str(each) for folder in folders for each in listed(folder) if each.is_dir()]:
        table.warnings.append(
            worded("Folders within a folder are not read: {names}.", names=", ".join(inner))
        )
    formats = ", ".join(dict.fromkeys(kind for _, kind in kinds))
    return _with_script_warnings(replace(table, format=formats))


def _unpacked(path: Path | Source) -> list[Source]:
    if isinstance(path, Path) and path.is_dir():
        found = in_folder(path)
    else:
        source = path if isinstance(path, Source) else Source.at(path)
        if source.suffix != ".zip" or workbooks.is_workbook(source):
            return [source]
        found = [replace(each, language=source.language) for each in in_archive(source)]
    return [source for source in found if not PAPERWORK.fullmatch(source.name)]


def _parts(kinds: list[tuple[Source, str]], options: Options) -> list[joining.Part]:
    """All line files make one part, and each other file another."""
    plain = [source for source, kind in kinds if kind == "lines"]
    facts = [source for source, kind in kinds if kind == "metadata"]
    parts = []
    if plain and options.in_order:
        if len(options.in_order) != len(plain):
            raise RefusalError(
                worded(
                    "Give one language for each line file: {names}.",
                    names=", ".join(s.name for s in plain),
                )
            )
        given = zip(plain, options.in_order, strict=True)
        plain = [replace(source, language=language) for source, language in given]
        options = replace(options, in_order=())
    if plain:
        parts.append(joining.Part(plain[0].name, lines.read(plain, options.encoding)))
    parts += [
        joining.Part(source.name, READERS[kind](source, options))
        for source, kind in kinds
        if kind not in {"lines", "metadata"}
    ]
    return parts + [joining.Part(f.name, metadata.table_of(f, options.encoding)) for f in facts]


def _with_script_warnings(table: Table) -> Table:
    first, rows = peek(table.rows, SAMPLE_ROWS)
    for column, language in enumerate(table.columns):
        sample = " ".join(row.texts[column][: SAMPLE_LENGTH // len(first)] for row in first)
        if not is_written_in(script_of(language), sample):
            table.warnings.append(
                worded(
                    "The text of {language} is mostly in the script {found}, not {script}. If the "
                    "label is wrong, relabel the language.",
                    language=language,
                    found=main_script(sample),
                    script=script_of(language),
                )
            )
    return replace(table, rows=rows)
