import datetime
import io

import pyarrow as pa
import pytest
from pyarrow import parquet

from multitext.errors import RefusalError


def as_parquet(**columns):
    stream = io.BytesIO()
    parquet.write_table(pa.table(columns), stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "line",
    [
        '{"id": "1", "texts": {"eng_Latn": "a", "fra_Latn": "7"}, "metadata": {"url": "u"}}',
        '{"sid": 1.0, "English": "a", "fr": 7, "url": "u", "topic": null}',
        '{"id": 1, "translation": {"en": "a", "fr": "7"}, "url": "u"}',
    ],
)
def test_json_lines_may_be_flat_or_nested(read, line):
    table = read({"a.jsonl": f"\ufeff{line}\r\n\r\n"})
    assert table.columns == ["eng_Latn", "fra_Latn"]
    assert table.rows == [("1", ["a", "7"], {"url": "u"})]


def test_a_language_may_first_appear_in_the_last_line(texts):
    content = '{"en": "a"}\n' * 500 + '{"en": NaN, "fr": "b"}'
    assert texts({"a.jsonl": content})[-2:] == [["a", ""], ["", "b"]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "2", "en": "Goo', "Line 2 of a.jsonl is not a whole JSON object"),
        ('["a"]', "Line 2 of a.jsonl.*start with a brace"),
        ("[" * 100_000, "Line 2 of a.jsonl"),
        ('{"id": "2", "en": "a", "en": "b"}', "'en' twice"),
        ('{"id": "2", "en": "a", "English": "b"}', "en and English are both eng_Latn"),
        ('{"id": 1, "en": "b"}', "id 1 is in line 1 of a.jsonl and again in line 2"),
        ('{"en": "b"}', "no id in line 2"),
        ('{"id": "2", "en": ["b"]}', "line 2 of a.jsonl, en is neither a text nor a number"),
        ('{"id": "2", "en": "\\ud800"}', r"U\+D800"),
    ],
    ids=lambda value: value[:25],
)
def test_a_fault_in_json_is_refused_by_name(read, line, message):
    with pytest.raises(RefusalError, match=message):
        read({"a.jsonl": '{"id": "1", "en": "a"}\n' + line})


def test_parquet_may_be_flat_nested_or_one_file_for_each_language(read):
    expected = [("1", ["a", "b"], {"day": "2024-03-03"})]
    shared = {"id": [1.0], "day": [datetime.date(2024, 3, 3)]}
    nested = as_parquet(**shared, translation=[{"en": "a", "fr": "b"}])
    apart = {
        "en.parquet": as_parquet(**shared, text=["a"]),
        "fr.pq": as_parquet(id=[1], text=["b"]),
    }
    assert read({"a.parquet": as_parquet(**shared, en=["a"], fr=[b"b"])}).rows == expected
    assert read({"a.parquet": nested}).rows == read(apart).rows == expected


def test_a_fault_in_parquet_is_refused_by_name(read):
    with pytest.raises(RefusalError, match=r"a.parquet is damaged or cut short"):
        read({"a.parquet": as_parquet(en=["a"])[:-9]})
    with pytest.raises(RefusalError, match=r"row 1 of a.parquet, en is neither a text"):
        read({"a.parquet": as_parquet(en=[datetime.date(2024, 3, 3)])})
