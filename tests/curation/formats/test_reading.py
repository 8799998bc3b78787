import io
import zipfile

import pytest

from multitext.errors import RefusalError
from multitext.formats import reading


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_a_folder_and_a_zip_stand_for_their_files_without_the_litter(read, tmp_path):
    files = {"eng_Latn": "a\n\n", "fra_Latn": "b\nc\n", "metadata.tsv": "url\nu\n\n"}
    files |= {"README.md": "Hello", ".DS_Store": "\0"}
    expected = [("1", ["a", "b"], {"url": "u"}), ("2", ["", "c"], {})]
    (tmp_path / "folder").mkdir()
    for name, content in files.items():
        (tmp_path / "folder" / name).write_text(content)
    assert list(reading.read([tmp_path / "folder"]).rows) == expected
    nested = {f"corpus/{name}": content for name, content in files.items()}
    assert read({"a.zip": zipped(nested | {"__MACOSX/corpus/fra_Latn": "\0"})}).rows == expected


def test_line_files_take_their_languages_in_order_or_by_name(read):
    files = {"left.txt": "a\tb\n", "right.txt": "c\n"}
    for languages in (["en", "fr"], ["right.txt=fr", "left.txt=en"]):
        labels = read(files, languages=languages).labels
        assert labels == {"eng_Latn": "left.txt", "fra_Latn": "right.txt"}


def test_a_table_that_excel_saved_as_unicode_text_is_a_table(read):
    assert read({"corpus.txt": "en\tfr\r\na\tb\r\n".encode("utf-16")}).format == "tsv"
    assert read({"eng_Latn.txt": "en\tfr\n"}).format == "lines"


def test_files_with_the_same_languages_follow_each_other(read):
    rows = read({"a.csv": "en,fr\na,b\n", "b.jsonl": '{"fr": "d", "en": "c"}'}).rows
    assert rows == [("1", ["a", "b"], {}), ("2", ["c", "d"], {})]


def test_files_with_other_languages_are_joined_by_id_or_row_for_row(read):
    files = {"de": "x\ny\nz\n", "a.csv": "id,en\na,1\nb,2\nc,3\n", "b.csv": "id,fr\nc,6\na,4\n"}
    assert [(row.id, *row.texts) for row in read(files).rows] == [
        ("a", "x", "1", "4"),
        ("b", "y", "2", ""),
        ("c", "z", "3", "6"),
    ]


def test_text_in_another_script_than_its_label_gets_a_warning(read):
    (warning,) = read({"sat_Beng": "ᱡᱚᱦᱟᱨ᱾\n", "eng_Latn": "Hello.\n"}).warnings
    assert "sat_Beng is mostly in the script Olck, not Beng" in warning


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"en": "a\nb\rc\nd\n", "fr": "a\nb\nc\n"}, r"Line 2 of en has a stray carriage return"),
        ({"en": "a\r\nb\r\r\n", "fr": "a\r\nb\r\n"}, r"Line 2 of en has a stray carriage return"),
        ({"a.csv": "id,en\n1,a\n", "b.csv": "id,en\n1,b\n"}, "1 is in a.csv and again in b.csv"),
        ({"a.csv": "id,en\n1,a\n", "b.csv": "en\nb\n"}, "a.csv has ids but another file has none"),
        ({"a.csv": "id,en\n1,a\n", "b.csv": "id,fr\n2,b\n"}, "b.csv has the id 2, which a.csv"),
        ({"a.csv": "en\na\nb\n", "fr": "a\n"}, "fr has 1 segment but a.csv has 2"),
        ({"a.csv": "en,fr\na,b\n", "b.csv": "en,de\nx,c\n"}, "both have eng_Latn.*segment 1"),
        ({"a.docx": "PK"}, "a.docx is in no format that can be read"),
        ({"a.zip": zipped({"en": "a\n"})[:-5]}, "a.zip is damaged or cut short"),
        ({"a.zip": zipped({"b.zip": zipped({"en": "a"})})}, "b.zip is in no format"),
        ({"a.zip": zipped({})}, "a.zip holds no files"),
        ({"a.zip": zipped({f"{n}.en": "" for n in range(1_001)})}, "The limit is 1,000"),
    ],
)
def test_a_fault_is_refused_by_name(read, files, message):
    with pytest.raises(RefusalError, match=message):
        read(files)


def test_an_archive_that_unpacks_to_far_more_than_text_would_is_refused_unread(read):
    with pytest.raises(RefusalError, match=r"a.zip unpacks to 65 MB"):
        read({"a.zip": zipped({"en": b"\n" * (65 << 20)})})
