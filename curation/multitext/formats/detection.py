"""Tell a file's format."""

import re

from multitext.errors import RefusalError
from multitext.formats import workbooks
from multitext.formats.options import Options
from multitext.formats.registry import READERS
from multitext.formats.sources import Source, damaged
from multitext.languages.filenames import language_of_file
from multitext.languages.wording import worded

OTHER_SUFFIXES = {
    "json": "jsonl", "ndjson": "jsonl", "pq": "parquet", "tab": "tsv", "xlf": "xliff",
    "sdlxliff": "xliff", "mqxliff": "xliff", "mxliff": "xliff", "xlsm": "xlsx",
}  # fmt: skip
UNREADABLE = {".7z", ".bz2", ".doc", ".docx", ".gz", ".odt", ".pdf", ".po", ".rar", ".rtf", ".tar",
              ".tgz", ".xlsb", ".xz", ".zip"}  # fmt: skip
XML_ROOT = re.compile(rb"<(?:\w+:)?(tmx|xliff|tbx|martif)[\s>]")
METADATA = re.compile(r"metadata.*\.csv|.*metadata(.*\.(tsv|txt|tab)|[^.]*)", re.IGNORECASE)
PARQUET = b"PAR1\x15"


def format_of(source: Source, options: Options, is_alone: bool) -> str:
    """By its suffix, and where that is silent or plainly wrong, by its contents."""
    suffix = OTHER_SUFFIXES.get(source.suffix[1:], source.suffix[1:])
    if source.suffix not in UNREADABLE - {".zip"} and workbooks.is_workbook(source):
        return suffix if suffix in {"xls", "ods"} else "xlsx"
    if not is_alone and METADATA.fullmatch(source.name):
        return "metadata"
    start = source.start(4096)
    if start.startswith(PARQUET):
        return "parquet"
    markup = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    is_markup = markup.startswith(b"<") and suffix in {*READERS, "xml"}
    if (is_markup or markup.startswith(b"<?xml")) and (root := XML_ROOT.search(markup)):
        return root[1].decode().replace("martif", "tbx")
    if is_markup and suffix in {"xls", "xlsx"}:
        raise RefusalError(
            worded(
                "{file} holds a web page or XML, and no workbook. Open it in a spreadsheet "
                "program, and save it as XLSX.",
                file=source.name,
            )
        )
    if suffix in READERS:
        if suffix in {"xlsx", "ods"} and not start[:4].strip(b"PK\x03\x04"):
            raise damaged(source.name, worded("it holds no workbook"))
        return suffix
    if source.suffix in UNREADABLE or suffix == "xml":
        raise RefusalError(
            worded(
                "{file} is in no format that can be read. Leave it out, or give one of these, "
                "unpacked or in one zip archive: {names}.",
                file=source.name,
                names=", ".join(READERS),
            )
        )
    # Excel saves a table with tabs as `.txt`.
    is_table = is_alone and not _has_one_language(source, options) and b"\t" in start
    return "tsv" if is_table else "lines"


def _has_one_language(source: Source, options: Options) -> bool:
    if options.in_order or source.language:
        return len(options.in_order) <= 1
    try:
        language_of_file(source.name)
    except RefusalError:
        return False
    return True
