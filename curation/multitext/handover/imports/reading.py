"""Find the translations and their authors in whatever files a team brings."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from multitext.datasets.files import Files
from multitext.errors import RefusalError
from multitext.formats import friallel, sheets, tabular
from multitext.formats.detection import format_of
from multitext.formats.headers import is_language, role_of
from multitext.formats.options import NO_LANGUAGE, Options
from multitext.formats.registry import READERS
from multitext.formats.sources import Source
from multitext.formats.table import Row, Table
from multitext.handover.imports import entries
from multitext.handover.imports.entries import Entry
from multitext.languages.filenames import language_of_file
from multitext.languages.wording import worded

AUTHOR_NAMES = ("translator_email", "translator", "author", "username", "email", "creationid")
TEXT_NAMES = ("translation", "translated_sentence", "translated_text", "target", "text")


def table_in(files: Files, target: str = "") -> Table:
    """A file that does not say where the `target` language is may leave no doubt about it."""
    source = _only_file(files)
    if source is None:
        return files.as_found()
    options = Options.parse(files.languages, files.encoding or "utf-8", files.sheet or None)
    if target and not files.languages and (label := _unlabelled(source, files, options, target)):
        return replace(files, languages=[f"{label}={target}"]).as_found()
    if friallel.is_untouched(source) and not options.in_order:
        return friallel.read(source, options)
    return files.as_found()


def reader_of(table: Table, target: str, author: str = "") -> Callable[[Row], Entry]:
    """`author` stands in where a row of translations names nobody."""
    if target in friallel.targets_in(table.metadata):
        columns = friallel.Columns(target)
        return lambda row: entries.history(columns, row.metadata).check(row.id)
    if target not in table.columns:
        raise RefusalError(
            worded(
                "These files hold {names}, but no {target}. Say which file or column has it, as "
                "in translation={target}.",
                names=", ".join(table.columns),
                target=target,
            )
        )
    place, names = table.columns.index(target), {_bare(name): name for name in table.metadata}
    credits = [names[name] for name in AUTHOR_NAMES if name in names]

    def entry(row: Row) -> Entry:
        named = next(filter(None, map(row.metadata.get, credits)), author)
        return entries.translation(row.texts[place], named).check(row.id)

    return entry


def _only_file(files: Files) -> Source | None:
    first, *others = files.sources
    if others or files.metadata or (isinstance(first, Path) and first.is_dir()):
        return None
    source = first if isinstance(first, Source) else Source.at(first)
    return None if source.suffix == ".zip" or source.language else source


def _unlabelled(source: Source, files: Files, options: Options, target: str) -> str | None:
    """The name of a line file, or the header of a column, that names no language."""
    format = files.format or format_of(source, options, is_alone=True)
    if format == "lines":
        try:
            language_of_file(source.name)
        except RefusalError:
            return source.name
    if READERS[format] is not tabular.read:
        return None
    header = sheets.read(source, encoding=options.encoding, sheet=options.sheet).header
    if friallel.targets_in(header) or target in map(role_of, header):
        return None
    languages = sum(is_language(role_of(name)) for name in header)
    free = [n for n in header if n and role_of(n) == NO_LANGUAGE and _bare(n) not in AUTHOR_NAMES]
    # Beside a source, `text` or a last free column could as well be a remark.
    likely = TEXT_NAMES[:-1] if languages else TEXT_NAMES
    found = [name for name in free if _bare(name) in likely]
    if not (found or languages) and len(free) < len(header):
        found = free
    return found[0] if len(found) == 1 and languages < 2 else None


def _bare(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())
