"""Tell a file's format."""

import re

from multitext.errors import RefusalError
from multitext.formats import workbooks
from multitext.formats.options import Options
from multitext.formats.registry import READERS
from multitext.formats.sources import Source, damaged
from multitext.languages.filenames import language_of_file

OTHER_SUFFIXES = {
    "json": "jsonl", "ndjson": "jsonl", "pq": "parquet", "tab": "tsv", "xlf": "xliff",
    "sdlxliff": "xliff", "mqxliff": "xliff", "mxliff": "xliff", "xlsm": "xlsx",
}  # fmt: skip
UNREADABLE = {".7z", ".bz2", ".doc", ".docx", ".gz", ".odt", ".pdf", ".po", ".rar", ".rtf", ".tar",
              ".tgz", ".xz", ".zip"}  # fmt: skip
XML_ROOT = re.compile(rb"<(?:\w+:)?(tmx|xliff|tbx|martif)[\s>]")


def format_of(source: Source, options: Options, is_alone: bool) -> str:
    """By its suffix, and where that is silent or a workbook lies inside, by its contents."""
    suffix = OTHER_SUFFIXES.get(source.suffix[1:], source.suffix[1:])
    if source.suffix not in UNREADABLE - {".zip"} and workbooks.is_workbook(source):
        return suffix if suffix in {"xls", "ods"} else "xlsx"
    if not is_alone and "metadata" in source.name.lower() and suffix in {"tsv", "txt", ""}:
        return "metadata"
    if suffix in READERS:
        if suffix in {"xlsx", "ods"} and not source.start(4).strip(b"PK\x03\x04"):
            raise damaged(source.name, "it holds no workbook")
        return suffix
    if suffix == "xml" and (root := XML_ROOT.search(source.start(4096).replace(b"\0", b""))):
        return root[1].decode().replace("martif", "tbx")
    if source.suffix in UNREADABLE or suffix == "xml":
        raise RefusalError(
            f"{source.name} is in no format that can be read. Give one of these, unpacked or in "
            f"one zip archive: {', '.join(READERS)}."
        )
    # Excel saves a table with tabs as `.txt`.
    is_table = is_alone and not _has_one_language(source, options) and b"\t" in source.start(4096)
    return "tsv" if is_table else "lines"


def _has_one_language(source: Source, options: Options) -> bool:
    if options.in_order or source.language:
        return len(options.in_order) <= 1
    try:
        language_of_file(source.name)
    except RefusalError:
        return False
    return True
