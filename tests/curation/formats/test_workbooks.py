import datetime
import io
import zipfile

import openpyxl
import pytest
import xlwt

from multitext.errors import RefusalError
from multitext.formats.output import save
from multitext.formats.registry import FORMATS
from multitext.formats.table import Row, Table

HEADER = ["id", "English", "French"]


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def xlsx(*rows, **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for address, value in cells.items():
        book.active[address] = value
    return saved(book)


def xls(*rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            is_date = isinstance(value, datetime.date)
            sheet.write(number, column, value, xlwt.easyxf("", "D-MMM" if is_date else "General"))
    return saved(book)


def ods_cell(value):
    if isinstance(value, datetime.date):
        return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
    if isinstance(value, int | float):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    if value.startswith("<table:"):
        return value
    text = f"<text:p>{value}</text:p>"
    return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'


def ods(*rows):
    body = "".join(f"<table:table-row>{''.join(map(ods_cell, r))}</table:table-row>" for r in rows)
    spaces = "".join(
        f' xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext")
    )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content{spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return stream.getvalue()


@pytest.mark.parametrize("make", [xlsx, xls, ods])
@pytest.mark.parametrize("name", ["a.xlsx", "a.xls", "a.csv"])
def test_a_workbook_is_read_by_what_it_holds(read, make, name):
    rows = [["Title"], [], [*HEADER, "day"], [1.0, "007", 2.5, datetime.date(2024, 3, 3)]]
    (row,) = read({name: make(*rows)}).rows
    assert row == ("1", ["007", "2.5"], {"day": "2024-03-03"})


def test_a_text_file_named_as_a_workbook_is_read_too(texts):
    assert texts({"a.xls": "en\tfr\na\tb\n"}) == [["a", "b"]]


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_a_date_where_text_belongs_is_refused_by_its_cell(read, make):
    with pytest.raises(RefusalError, match=r"date or time, 2024-03-03.*cell C3 of a.xlsx"):
        read({"a.xlsx": make(HEADER, [1, "a", "b"], [2, "3 March", datetime.date(2024, 3, 3)])})


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_a_workbook_that_is_cut_short_is_refused(read, make):
    whole = make(HEADER, *([number, "a", "b"] for number in range(300)))
    for size in range(0, len(whole) * 3 // 4, len(whole) // 20):
        with pytest.raises(RefusalError, match=r"a.xlsx is damaged or cut short"):
            read({"a.xlsx": whole[:size]})


def test_cells_keep_their_addresses_in_a_table_that_starts_further_in(read):
    with pytest.raises(RefusalError, match="an error, #N/A, in cell D5"):
        read({"a.xlsx": xlsx(C4="en", D4="fr", C5="a", D5="#N/A")})


def test_an_ods_cell_keeps_its_spaces_and_breaks_but_not_its_comment(texts):
    text = 'a<text:s text:c="2"/>b<text:tab/>c<text:line-break/>d</text:p><text:p>e'
    comment = "<office:annotation><text:p>Check</text:p></office:annotation><text:p>f</text:p>"
    commented = f'<table:table-cell office:value-type="string">{comment}</table:table-cell>'
    assert texts({"a.ods": ods(HEADER, [1, text, commented])}) == [["a  b\tc\nd\ne", "f"]]


def test_an_ods_error_is_refused_by_its_cell(read):
    error = (
        '<table:table-cell table:formula="of:=1/0" office:value-type="string" '
        'office:string-value="" calcext:value-type="error"><text:p>#DIV/0!</text:p>'
        "</table:table-cell>"
    )
    with pytest.raises(RefusalError, match=r"an error.*cell C2"):
        read({"a.ods": ods(HEADER, [1, "a", error])})


def test_a_formula_that_was_never_calculated_is_not_taken_for_no_text(read):
    with pytest.raises(RefusalError, match=r"Cell C2 of a.xlsx has a formula but no result"):
        read({"a.xlsx": xlsx(HEADER, [1, "a", "=B2"])})


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_read(read):
    with pytest.raises(RefusalError, match="as far as XFD1000000"):
        read({"a.xlsx": xlsx(HEADER, XFD1000000="x")})
    wide = '<table:table-cell table:number-columns-repeated="99999999" office:value-type="float"/>'
    with pytest.raises(RefusalError, match="the limit is 25,000,000 cells"):
        read({"a.ods": ods(HEADER, [wide])})


def test_the_sheet_with_the_languages_is_read_and_others_are_named(read):
    book = openpyxl.Workbook()
    book.active.append(["Fill in the next sheet."])
    for name in ("Hidden", "March", "April"):
        sheet = book.create_sheet(name)
        sheet.append(["en", "fr"])
        sheet.append([name, "b"])
    book["Hidden"].sheet_state = "hidden"
    files = {"a.xlsx": saved(book)}
    table = read(files)
    assert table.rows[0].texts[0] == "March"
    assert table.warnings[0].endswith("name it: April.")
    assert read(files, sheet="April").rows[0].texts[0] == "April"
    with pytest.raises(RefusalError, match=r"no sheet May. Choose from Sheet, March, April"):
        read(files, sheet="May")


def test_an_export_holds_only_text_in_the_direction_of_its_language(tmp_path):
    table = Table(["eng_Latn", "nqo_Nkoo"], [Row("1", ["=1+1", "ߊ"]), Row("2", ["{=A1}", "007"])])
    save(table, FORMATS["xlsx"], tmp_path / "a.xlsx")
    _, *rows = openpyxl.load_workbook(tmp_path / "a.xlsx").active.rows
    assert {cell.data_type for row in rows for cell in row} == {"s"}
    assert [(c.value, c.alignment.readingOrder) for c in rows[0][1:]] == [("=1+1", 1), ("ߊ", 2)]
