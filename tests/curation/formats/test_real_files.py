"""Files as people and other programs make them, which must never be misread in silence."""

import zipfile
from decimal import Decimal
from io import BytesIO

import pyarrow as pa
import pytest
import xlsxwriter
import xlwt
from odf import table, text
from odf.opendocument import OpenDocumentSpreadsheet
from pyarrow.parquet import write_table

from multitext.errors import RefusalError
from multitext.formats import reading

LONG = "ߒߞߏ " * 7_000
CALC = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"
TMX = """<?xml version="1.0"?><tmx><body><tu><tuv xml:lang="en"><seg>a</seg></tuv>
<tuv xml:lang="fr"><note>check</note><seg>b</seg></tuv></tu></body></tmx>"""


def saved(save):
    save(file := BytesIO())
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(rows):
    with xlsxwriter.Workbook(file := BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return file.getvalue()


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("a")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    return saved(book.save)


def cell(content, valuetype="string", is_error=False):
    made = table.TableCell(**({"valuetype": valuetype} if valuetype else {}))
    made.addElement(text.P(text=content))
    if is_error:
        made.setAttribute("stringvalue", "")
        made.setAttrNS(CALC, "value-type", "error")
    return made


def ods(*cells, names=("en", "fr"), repeats=1):
    book, sheet = OpenDocumentSpreadsheet(), table.Table(name="a")
    for count, own in [(1, map(cell, names)), (repeats, cells)]:
        sheet.addElement(row := table.TableRow(numberrowsrepeated=count))
        for each in own:
            row.addElement(each)
    book.spreadsheet.addElement(sheet)
    return saved(book.write)


def parquet(**columns):
    return saved(lambda file: write_table(pa.table(columns), file, store_schema=False))


def repeated(value, count):
    return pa.DictionaryArray.from_arrays([0] * count, [value])


@pytest.mark.parametrize(
    "content",
    [
        "source,target\nHello,Bonjour\nGerman,French\nYes,Oui\n",
        "id,from,into,source,target\n1,eng_Latn,fra_Latn,a,b\n2,eng_Latn,bam_Latn,c,d\n",
        "eng_Latn,fra_Latn,Hello,Bonjour\neng_Latn,fra_Latn,Yes,Oui\n",
    ],
)
def test_a_row_of_text_that_names_languages_is_no_header(read, content):
    with pytest.raises(RefusalError, match="no header that names a language"):
        read({"a.csv": content})


def test_codes_below_the_names_of_languages_are_the_header(texts):
    assert texts({"a.csv": "English,French\neng_Latn,fra_Latn\na,b\n"}) == [["a", "b"]]


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (
            "English,Frnch\nHello,Bonjour\nEnglish,French\nYes,Oui\n",
            "header is taken to be in line 3",
        ),
        ("en,fr\na,#NAME?\nb,#REF!\n", "#NAME? in line 2"),
        ("id,en,fr\n1,Hello, you,\n", "more cells than columns in line 2"),
        ("en,fr,no\nHello,Bonjour,Hei\n", "column no of a.csv is kept as metadata"),
        ("en,fr,nqo_Nko\na,b,ߒߞߏ\n", "column nqo_Nko of a.csv is kept as metadata"),
    ],
)
def test_a_doubtful_reading_is_pointed_out(read, content, warning):
    [found] = read({"a.csv": content}).warnings
    assert warning in found


def test_row_numbers_under_no_need_no_warning(read):
    assert not read({"a.csv": "no,en,fr\n1,a,b\n"}).warnings


def test_indonesian_is_not_taken_for_ids(read):
    files = {"a.csv": "en,id\nHello,Halo\nThanks,Terima kasih\n"}
    with pytest.raises(RefusalError, match="id=ind_Latn"):
        read(files)
    assert read(files, languages=["id=ind_Latn"]).columns == ["eng_Latn", "ind_Latn"]
    assert read(files, languages=["id=id"]).rows[0].id == "Halo"


def test_excels_quotes_around_commas_go_but_those_of_speech_stay(texts):
    content = 'en\tfr\r\n"Yes, sir"\tOui\r\n'
    assert texts({"a.txt": content.encode("utf-16")}) == [["Yes, sir", "Oui"]]
    assert texts({"a.tsv": content}) == [['"Yes, sir"', "Oui"]]


def test_batches_follow_in_counting_order_and_only_paperwork_is_left_out(texts):
    names = ["b10.csv", "b2.csv", "Citation forms.csv", "README.md", "LICENSE", "readme.txt"]
    found = texts({"a.zip": zipped({name: f"en,fr\n{name},x\n" for name in names})})
    assert [name for name, _ in found] == ["Citation forms.csv", "b2.csv", "b10.csv"]


def test_a_folder_that_is_not_read_is_named(tmp_path):
    (tmp_path / "eng_Latn").write_text("a\n")
    (tmp_path / "more").mkdir()
    assert "more" in reading.read([tmp_path]).warnings[0]


@pytest.mark.parametrize("name", ["metadata.tsv", "metadata.csv"])
def test_metadata_among_line_files_is_read_as_any_table(read, name):
    facts = 'id\ttitle\ns1\t"Weird Al" Yankovic\n'
    [row] = read({"eng_Latn": "a\n", name: facts}).rows
    assert (row.id, row.metadata) == ("s1", {"title": '"Weird Al" Yankovic'})


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.xlf"])
def test_contents_overrule_a_wrong_suffix(read, texts, name):
    assert read({name: TMX}).rows == [("1", ["a", "b"], {"note": "check"})]
    assert texts({name: parquet(en=["a"], fr=["b"])}) == [["a", "b"]]


def test_tracked_deletions_are_no_text(texts):
    content = """<xliff><file source-language="en" target-language="fr"><trans-unit id="1">
    <source>a</source><target><mrk mtype="x-sdl-deleted">old</mrk>new</target>
    </trans-unit></file></xliff>"""
    assert texts({"a.sdlxliff": content}) == [["a", "new"]]


def test_decimal_ids_and_nanoseconds_are_read(read):
    moments = pa.array([1], pa.timestamp("ns"))
    [row] = read({"a.parquet": parquet(id=[Decimal("10.0")], en=["a"], seen=moments)}).rows
    assert row == ("10", ["a"], {"seen": "1970-01-01 00:00:00"})


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.json", lambda: '[\n{"en": "a"}\n]', "one JSON list"),
        ("a.xls", lambda: "<html><table></table></html>", "a web page"),
        (
            "a.xlsx",
            lambda: xlsx([["en", "fr"], ["a", "=SUM(A1)"]]),
            "B2 .* a formula but no result",
        ),
        ("a.ods", lambda: ods(cell("a"), cell("#DIV/0!", is_error=True)), "an error.* cell B2"),
        ("a.ods", lambda: ods(cell("a"), cell("b", valuetype=None)), "B2 .* text but no type"),
        ("a.xlsx", lambda: xlsx([["en"], *[[LONG]] * 2_000]), "unpacks to"),
        ("a.xls", lambda: xls([["en"], *[[LONG]] * 3_000]), "unpacks to"),
        ("a.ods", lambda: ods(cell(LONG), repeats=1_000_000), "unpacks to"),
        ("a.parquet", lambda: parquet(en=repeated(LONG, 1_000_000)), "unpacks to"),
        ("a.parquet", lambda: parquet(en=repeated(LONG * 99, 9_000)), "column en .* longer than"),
    ],
)
def test_a_refusal_names_the_cause(read, name, make, cause):
    with pytest.raises(RefusalError, match=cause):
        read({name: make()})


def test_an_error_in_the_metadata_of_an_ods_file_does_no_harm(texts):
    content = ods(cell("a"), cell("#REF!", is_error=True), names=("en", "count"))
    assert texts({"a.ods": content}) == [["a"]]
