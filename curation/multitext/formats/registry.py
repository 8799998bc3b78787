"""The formats by name. `FORMATS` can be written, and `READERS` read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from multitext.errors import RefusalError
from multitext.formats import jsonl, lines, parquet, tabular, tbx, tmx, xliff, xliff_writing
from multitext.formats.options import Options
from multitext.formats.sources import Source
from multitext.formats.table import Table
from multitext.languages.wording import worded


@dataclass(frozen=True)
class Format:
    write: Callable[[Table, Path], None]
    suffix: str
    """Of a download, in which a folder becomes a zip archive."""
    is_folder: bool = False


FORMATS = {
    "lines": Format(lines.write, ".zip", is_folder=True),
    "csv": Format(partial(tabular.write, format="csv"), ".csv"),
    "tsv": Format(partial(tabular.write, format="tsv"), ".tsv"),
    "xlsx": Format(partial(tabular.write, format="xlsx"), ".xlsx"),
    "jsonl": Format(jsonl.write, ".jsonl"),
    "parquet": Format(parquet.write, ".parquet"),
    "tmx": Format(tmx.write, ".tmx"),
    "xliff": Format(xliff_writing.write_1, ".xlf"),
    "xliff2": Format(xliff_writing.write_2, ".xlf"),
}
GLOSSARY_FORMATS = FORMATS | {"tbx": Format(tbx.write, ".tbx")}

READERS: dict[str, Callable[[Source, Options], Table]] = {
    "lines": lambda source, options: lines.read([source], options.encoding),
    "csv": tabular.read,
    "tsv": tabular.read,
    "xlsx": tabular.read,
    "xls": tabular.read,
    "ods": tabular.read,
    "jsonl": jsonl.read,
    "parquet": parquet.read,
    "tmx": tmx.read,
    "xliff": xliff.read,
    "xliff2": xliff.read,
    "tbx": tbx.read,
}
"""A file whose suffix is one of these names is read so."""


def format_named(name: str) -> Format:
    if name not in GLOSSARY_FORMATS:
        raise RefusalError(
            worded(
                "{name} is not a format. Choose from {names}.",
                name=repr(name),
                names=", ".join(GLOSSARY_FORMATS),
            )
        )
    return GLOSSARY_FORMATS[name]
