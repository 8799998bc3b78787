"""Any text comes back from any format, or is refused by its segment."""

import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from multitext.errors import RefusalError
from multitext.formats import reading
from multitext.formats.output import save
from multitext.formats.registry import FORMATS
from multitext.formats.table import Row, Table

LANGUAGES = ["eng_Latn", "twi_Latn", "apc_Arab_nort3139", "bam_Nkoo"]
NAMES = ["url", "fr", "id", "a <b>"]
TRIMMING = {"csv", "tsv", "xlsx"}
MAY_REFUSE = {
    "lines": "[\r\n]",
    "tsv": r"(?s)\t.*[\r\n]|[\r\n].*\t",
    "xlsx": "_x",
    **dict.fromkeys(["tmx", "xliff", "xliff2"], "[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"),
}
PIECES = [
    *"\"',;\t\r\n =-@<>&\\\ufeff\u2028\x85\x0b\xa0ߊ😀", '""', "\r\n", "_x000D_", "_x005F", "<r>",
    "</r>", "]]>", "&amp;", "007", "1.0", "NA", "#N/A", "sep=;", "eng_Latn", "id",
]  # fmt: skip
text = st.lists(
    st.sampled_from(PIECES) | st.characters(codec="utf-8", exclude_characters="\0"), max_size=5
).map("".join)
segments = st.lists(st.tuples(st.lists(text, min_size=4, max_size=4), text), min_size=1, max_size=3)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=25)
@given(segments=segments)
@example(segments=[(["<r>a&</r>", "\ufeff", "'=1", "_x000D_\r\n."], '"')])
@example(segments=[(["", "", "", ""], ""), (['"a', 'b"', "a\tb", "\U0010ffff"], "-")])
def test_text_ids_and_metadata_come_back_or_the_segment_is_named(format, segments):
    rows = [
        Row(f"={number} s", texts, dict.fromkeys(NAMES, fact) if fact else {})
        for number, (texts, fact) in enumerate(segments)
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a" if format == "lines" else f"a{FORMATS[format].suffix}")
        if refusal := _refusal(Table(LANGUAGES, rows, NAMES), format, path):
            (row,) = (row for row in rows if f"Segment {row.id} " in refusal)
            assert any(
                re.search(MAY_REFUSE[format], t) for t in [*row.texts, *row.metadata.values()]
            )
        elif format != "jsonl" or any(any(row.texts) for row in rows):
            back = reading.read([path])
            found = [_plain(back.columns, row, format) for row in back.rows]
            kept = str.strip if format in TRIMMING else str
            assert found == [_plain(LANGUAGES, row, format, kept) for row in rows]
            assert format in {"lines", "jsonl"} or back.columns == LANGUAGES


def _refusal(table, format, path):
    try:
        save(table, FORMATS[format], path)
    except RefusalError as error:
        return str(error)
    return None


def _plain(columns, row, format, kept=str):
    """Line files hold texts alone."""
    texts = {c: kept(text) for c, text in zip(columns, row.texts, strict=True) if kept(text)}
    metadata = {name: kept(value) for name, value in row.metadata.items() if kept(value)}
    return texts if format == "lines" else (row.id, texts, metadata)


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"lines"}))
def test_earlier_versions_in_an_export_come_back_as_metadata(tmp_path, format):
    path = tmp_path / f"a{FORMATS[format].suffix}"
    table = Table(["eng_Latn", "fra_Latn", "fra_Latn.v1"], [Row("s", ["a", "b", "c"])])
    save(table, FORMATS[format], path)
    assert list(reading.read([path]).rows) == [("s", ["a", "b"], {"fra_Latn.v1": "c"})]
