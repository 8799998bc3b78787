import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from multitext.errors import RefusalError
from multitext.formats import reading, sheets
from multitext.formats.sources import Source

CLEAN = [
    ["id", "eng_Latn", "fra_Latn"],
    ["007", "Rice, salt; tea.", 'Il dit "non".'],
    ["s2", "Two\nlines", "NA"],
    ["s3", "=SUM(A1)", ""],
]


@given(
    delimiter=st.sampled_from(",;\t"),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    above=st.sampled_from([[], [["Greetings, draft; 2"], []], [["Language", "French", ""]]]),
    gap=st.sampled_from([[], [[]], [["", "", ""]], [CLEAN[0]]]),
    states_delimiter=st.booleans(),
    name=st.sampled_from(["a.csv", "A.TSV"]),
)
def test_every_way_to_save_a_table_gives_the_clean_result(
    delimiter, end, encoding, quoting, above, gap, states_delimiter, name
):
    saved = io.StringIO()
    saved.write(f"sep={delimiter}\n" * states_delimiter)
    writer = csv.writer(saved, delimiter=delimiter, quoting=quoting, lineterminator="\n")
    writer.writerows([*above, *CLEAN[:2], *gap, *CLEAN[2:], *gap])
    content = saved.getvalue().replace("\n", end).encode(encoding)
    table = reading.read([Source(name, lambda: io.BytesIO(content))])
    assert [["id", *table.columns], *([row.id, *row.texts] for row in table.rows)] == CLEAN


@pytest.mark.parametrize(
    "rows",
    [
        [['"The river is high.', "Haut."], ['We cross."', "Demain."]],
        [["High.", '"Haut.'], ["We cross.", 'Demain."']],
        [['"The river is high.'], ['We cross."', "Demain."]],
        [['"Yes, please."', '"Oui."'], ['"Stop," she said.', '3" de large']],
        [['"Yes, please."', '"Oui."']],
        [['"Open', 'fermé"']],
    ],
)
def test_in_tsv_a_bare_quote_is_text(texts, rows):
    lines = ["\t".join([f"s{number}", *row]) + "\n" for number, row in enumerate(rows)]
    assert texts({"a.tsv": "id\ten\tfr\n" + "".join(lines)}) == [[*row, ""][:2] for row in rows]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        (" FRA_LATN ", "fra_Latn"), ("fr-FR", "fra_Latn"), ("French", "fra_Latn"),
        ("Français", "fra_Latn"), ("fr_CA", "fra_Latn"), ("fre", "fra_Latn"), ("N'Ko", "nqo_Nkoo"),
        ("Nko", "nqo_Nkoo"), ("zgh-Tfng-MA", "zgh_Tfng"), ("Tamazight", "zgh_Tfng"),
        ("Santali (Ol Chiki)", "sat_Olck"), ("French (fr)", "fra_Latn"), ("es-419", "spa_Latn"),
        ("sentence_twi_Latn", "twi_Latn"), ("Target (French)", "fra_Latn"), ("fuv", "fuv_Latn"),
        ("French translation", "fra_Latn"), ("apc_Arab_nort3139", "apc_Arab_nort3139"),
        ("Fra Latn", "fra_Latn"), ("zh-TW", "zho_Hant"),
    ],
)  # fmt: skip
def test_a_header_names_its_language_in_many_ways(read, header, language):
    table = read({"a.csv": f"English,{header}\na,b\n"})
    assert table.labels == {"eng_Latn": "English", language: header.strip()}


@pytest.mark.parametrize(
    "name",
    ["url", "No", "doc_id", "src_lang", "pre-edited", "is_mt", "French (notes)", "the Book",
     "To do", "source_id", "nqo_Nkoo__translator", "nqo_Nkoo__translation", "nqo_Nkoo.v1"],
)  # fmt: skip
def test_other_columns_become_metadata(read, name):
    (row,) = read({"a.csv": f"en,{name},fr\na,b,c\n"}).rows
    assert (row.texts, row.metadata) == (["a", "c"], {name: "b"})


@pytest.mark.parametrize("title", ["Greetings, draft", "From,English,into,French"])
def test_a_title_may_be_as_wide_as_the_header(texts, title):
    assert texts({"a.csv": f"{title}\n\u200een,fr\na,b\n"}) == [["a", "b"]]


def test_speech_may_run_from_the_last_column_into_the_first(texts):
    assert texts({"a.tsv": 'en\tfr\na\t"b\nc"\td\n'}) == [["a", '"b'], ['c"', "d"]]


def test_a_column_without_a_name_is_kept_and_an_empty_one_is_not(read):
    assert read({"a.csv": ",en,fr,\n0,a,b,\n"}).rows[0].metadata == {"column A": "0"}


def test_whole_number_ids_lose_their_point_and_section_numbers_keep_it(read):
    for ids, expected in [(("1.0", "2.0"), ["1", "2"]), (("1.0", "1.1"), ["1.0", "1.1"])]:
        rows = read({"a.csv": "id,en\n{},a\n{},b\n".format(*ids)}).rows
        assert [row.id for row in rows] == expected


def test_a_word_list_takes_its_languages_outright_and_loses_no_word(texts):
    words = {"list.tsv": "am\tet\nFrench\tfranse\nid\tidantite\n"}
    assert len(texts(words, languages=["en", "mfe_Latn"])) == 3
    with pytest.raises(RefusalError, match=r"list.tsv has no header that names a language"):
        texts({"list.tsv": "a\tenn\nam\tete\nFrench\tfranse\n"})


@pytest.mark.parametrize(
    ("content", "languages"),
    [
        ("source,target\na,b\n", ["en", "fr"]),
        ("id,one,two\n1,a,b\n", ["en", "fr"]),
        ("English,Our language\na,b\n", ["en", "fr"]),
        ("Left,Right\na,b\n", ["left=en", "right=fr"]),
        ("en,tzm,de\na,b,c\n", ["tzm=fr", "de=-"]),
        ("1,a,x,b\n", ["id", "en", "-", "fr"]),
    ],
)
def test_given_languages_overrule_the_header(read, content, languages):
    table = read({"a.csv": content}, languages=languages)
    assert (table.columns, table.rows[0].texts) == (["eng_Latn", "fra_Latn"], ["a", "b"])
    assert len(table.rows) == 1


def test_a_mistyped_label_is_refused(read):
    with pytest.raises(RefusalError, match="named 'traget'"):
        read({"a.csv": "en,target\na,b\n"}, languages=["traget=fr"])


def test_a_text_column_takes_its_language_from_the_name_of_the_file(read):
    assert read({"fra_Latn.csv": "id,text\n1,a; b\n"}).columns == ["fra_Latn"]


def test_one_column_is_not_cut_at_its_semicolons(texts):
    assert texts({"a.csv": "eng_Latn\na; b\nc; d\n"}) == [["a; b"], ["c; d"]]


def test_a_short_row_is_filled_with_a_warning(read):
    table = read({"a.tsv": "en\tfr\na\nb\tc\n"})
    assert table.rows[0].texts == ["a", ""]
    assert "line 2 of a.tsv" in table.warnings[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sid,en\nx,a\ny,b\n x ,c\n", "id x is in line 2 of a.csv and again in line 4"),
        ("id,en\n,a\n", "no id in line 2 of a.csv"),
        (f"id,en\n{'x' * 201},a\n", "id in line 2 of a.csv is longer"),
        ("id,English,eng_Latn\n1,a,b\n", "English and eng_Latn are both eng_Latn"),
        ("id,en,fr\n1,Rice, salt,Riz\n", "past the last column, in line 2, column 4"),
        ("en,,fr\n" + "a,,b\n" * 40 + "a,x,b\n", "line 42, column 2 of a.csv needs a name"),
        ('id,en,fr\n1,a,b\n2,"Two\nlin', "line 3 of a.csv starts with a quote"),
        ("id,en,fr\n1,a,b\n2,Goo", "a.csv is damaged or cut short.*line 3"),
        ("id,en,fr\n1,a,été\n".encode("cp1252"), "a.csv is not utf-8 text near line 2"),
        (f"id,en\n1,{'a' * 30_001}\n", "line 2, column 2 of a.csv is longer"),
        ("id,en,fr\n1,a\rb,c\n", "stray carriage return .CR. cuts line 2 of a.csv"),
        ("en" + ",a" * 2_000, "a.csv has more than 2,000 languages and other columns"),
        ("\n,,\n", "a.csv is empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_refused_by_name(read, content, message):
    with pytest.raises(RefusalError, match=message):
        read({"a.csv": content})


@pytest.mark.parametrize("format", sheets.WRITERS)
def test_plain_cells_are_read_back_below_the_required_header(tmp_path, format):
    path = tmp_path / f"pay.{format}"
    sheets.write(path, format, ["March", ""], [["Name", "Amount"], ["=awa", -12.5], ["b", None]])
    sheet = sheets.read(path, required=["amount"])
    assert (sheet.column("AMOUNT"), sheet.column("other")) == (1, None)
    assert list(sheet.rows) == [(3, ["=awa", "-12.5"]), (4, ["b", ""])]
    with pytest.raises(RefusalError, match="no header with the columns sid"):
        sheets.read(path, required=["sid"])
