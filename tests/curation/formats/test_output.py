import csv
import json

import pytest

from multitext.errors import RefusalError
from multitext.formats.output import save
from multitext.formats.registry import FORMATS
from tests.campaign import table


def test_jsonl_leaves_out_empty_texts_and_keeps_a_segment_on_one_line(tmp_path):
    save(table(eng_Latn=["a\u2028b"], nqo_Nkoo=[""]), FORMATS["jsonl"], tmp_path / "new/out.jsonl")
    (line,) = (tmp_path / "new/out.jsonl").read_text(encoding="utf-8").splitlines()
    assert json.loads(line) == {"id": "1", "texts": {"eng_Latn": "a\u2028b"}}


def test_csv_opens_in_a_spreadsheet_and_runs_no_formula(tmp_path):
    texts = ["=1+1", " @x", "- one", "'=1", "'tis", 'ߊ, "ߓ"']
    save(table(nqo_Nkoo=texts), FORMATS["csv"], tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["\ufeffid", "nqo_Nkoo"]
    assert [text for _, text in rows] == ["'=1+1", "' @x", "'- one", "''=1", "'tis", 'ߊ, "ߓ"']


def test_a_refused_export_leaves_the_earlier_one_alone(tmp_path):
    save(table(eng_Latn=["one", ""]), FORMATS["lines"], tmp_path)
    with pytest.raises(RefusalError, match="Segment 2 has a line break in eng_Latn"):
        save(table(eng_Latn=["new", "a\nb"]), FORMATS["lines"], tmp_path)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"eng_Latn": b"one\n\n"}


def test_a_file_does_not_replace_a_folder(tmp_path):
    with pytest.raises(RefusalError, match="is not a file"):
        save(table(eng_Latn=["one"]), FORMATS["csv"], tmp_path)
