from io import BytesIO
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from multitext.errors import RefusalError
from multitext.formats import decoding, lines

line = st.text(st.characters(codec="utf-8", exclude_characters="\r\n\0\ufeff"), max_size=8)


def read(encoding="utf-8", **files):
    table = lines.read([lines.LineFile(n, BytesIO(data)) for n, data in files.items()], encoding)
    return [list(row.texts) for row in table.rows]


@given(
    texts=st.lists(line, max_size=6),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    saved_as=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    chunk_size=st.integers(1, 9),
    last_end=st.booleans(),
)
def test_every_way_to_save_a_file_gives_the_same_lines(texts, end, saved_as, chunk_size, last_end):
    content = "".join(text + end for text in texts)
    if texts and texts[-1] and not last_end:
        content = content.removesuffix(end)
    with mock.patch.object(decoding, "CHUNK_SIZE", chunk_size):
        assert read(eng_Latn=content.encode(saved_as)) == [[text] for text in texts]


def test_only_line_feeds_and_carriage_returns_end_a_line():
    text = " a\u2028b\x85c\x0cd "
    assert read(eng_Latn=text.encode()) == [[text]]


def test_a_named_encoding_is_used_unless_the_file_has_a_mark():
    files = {"fra_Latn": "sœur".encode("cp1252"), "nqo_Nkoo": "ߒߞߏ".encode("utf-8-sig")}
    assert read("cp1252", **files) == [["sœur", "ߒߞߏ"]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"eng_Latn": b"a\nb\n", "fra_Latn": b"a\n"}, "fra_Latn has 1 line but eng_Latn has 2"),
        ({"eng_Latn": b"a\n\n", "fra_Latn": b"a\n"}, "eng_Latn ends in empty lines"),
        ({"fra_Latn": b"a\nb\n\xe9t\xe9"}, "fra_Latn is not utf-8 text near line 3.*encoding"),
        ({"fra_Latn": "été".encode()[:-1]}, "fra_Latn is not utf-8"),
        ({"eng_Latn": "a\nb".encode("utf-16-le")}, "NUL byte in line 1"),
        ({"eng_Latn": b"a\n" + b"b" * 200_000}, "Line 2 of eng_Latn is longer"),
        ({"a.eng_Latn": b"a", "b.en": b"a"}, "a.eng_Latn and b.en are both eng_Latn"),
        ({"eng_Latn.xlsx": b"PK"}, "not a line file"),
        ({"nko.txt": "ߒߞߏ".encode()}, "reads as nko_Latn, but the text is in another script"),
        ({"train.tzm": "ⴰⵣⵓⵍ".encode()}, "reads as tzm_Latn"),
        ({"notes.txt": b"a"}, "does not tell its language"),
    ],
)
def test_a_fault_is_refused_by_name(files, message):
    with pytest.raises(RefusalError, match=message):
        read(**files)


@pytest.mark.parametrize("encoding", ["klingon", "base64", ""])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(RefusalError, match="not an encoding"):
        read(encoding, eng_Latn=b"a")
