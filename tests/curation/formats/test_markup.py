import pytest

from multitext.errors import RefusalError
from multitext.formats.output import save
from multitext.formats.registry import format_named
from multitext.formats.table import Row, Table


def tmx(*units, start=""):
    return f'{start}<tmx version="1.4"><header/><body>\n{"".join(units)}</body></tmx>'


def tu(attributes="", **segments):
    variants = (f'<tuv xml:lang="{tag}"><seg>{seg}</seg></tuv>' for tag, seg in segments.items())
    return f"<tu {attributes}>{''.join(variants)}</tu>\n"


def xliff(body, languages='source-language="fr-FR" target-language="en"'):
    return f'<xliff version="1.2"><file {languages}><body>{body}</body></file></xliff>'


def test_tmx_languages_go_by_tag_and_unit_ids_are_metadata(read):
    table = read({"a.tmx": tmx(tu('tuid="7"', en="a", fr="b"), tu('tuid="7"', de="d", EN_GB="c"))})
    assert table.columns == ["eng_Latn", "fra_Latn", "deu_Latn"]
    assert table.rows == [
        ("1", ["a", "b", ""], {"unit_id": "7"}),
        ("2", ["c", "", "d"], {"unit_id": "7"}),
    ]


def test_inline_codes_go_and_the_text_around_them_stays(texts):
    seg = (
        "<bpt>&lt;a <sub>x</sub></bpt>A<ept>b</ept> <hi>b<ph>c</ph>c</hi><!-- no --><![CDATA[<&]]>"
    )
    assert texts({"a.tmx": tmx(tu(en=seg))}) == [["A bc<&"]]


@pytest.mark.parametrize(
    ("stated", "saved_as", "options"),
    [
        ("UTF-16", "utf-16", {}),
        ("UTF-8", "utf-16", {}),
        ("UTF-16", "utf-8-sig", {}),
        ("UTF-16", "utf-8", {}),
        ("UTF-16", "utf-16-be", {}),
        ("windows-1252", "cp1252", {}),
        ("UTF-8", "cp1252", {"encoding": "cp1252"}),
    ],
)
def test_xml_is_decoded_by_its_mark_or_what_is_stated(texts, stated, saved_as, options):
    content = tmx(tu(fr="sœur"), start=f'<?xml version="1.0" encoding="{stated}"?>')
    assert texts({"a.xml": content.encode(saved_as)}, **options) == [["sœur"]]


def test_nothing_that_a_doctype_names_is_loaded(texts, tmp_path):
    (tmp_path / "own.dtd").write_text("not a DTD <<<")
    (tmp_path / "own.txt").write_text("private")
    doctype = (
        f'<!DOCTYPE tmx SYSTEM "{tmp_path}/own.dtd" [<!ENTITY e SYSTEM "{tmp_path}/own.txt">]>'
    )
    assert texts({"a.tmx": tmx(tu(en="a"), start=doctype)}) == [["a"]]
    with pytest.raises(RefusalError, match=r"line 2 of a.tmx uses the entity &e;"):
        texts({"a.tmx": tmx(tu(en="&e;"), start=doctype)})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tmx(tu(en="a"), tu(en="b"))[:-13], "a.tmx is cut short"),
        (tmx(tu(en="Salt & pepper")), "not well-formed.*line 2"),
        (tmx(tu(en="a&nbsp;b"), tu(en="c")), "a.tmx.*nbsp"),
        (tmx(tu(fr="été")).encode("cp1252"), "line 2.*encoding"),
        (tmx(tu(en_US="a", en_GB="b")), "line 2 of a.tmx, en_US and en_GB are both eng_Latn"),
        (tmx(tu(en="a", zz="b")), "'zz' in line 2 of a.tmx is not a known language"),
        (tmx(tu(en="a" * 30_001)), "line 2 of a.tmx is longer"),
        ("<html><p>Sign in</p></html>", "a.tmx holds no segments"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_fault_is_refused_by_name(read, content, message):
    with pytest.raises(RefusalError, match=message):
        read({"a.tmx": content})


def test_xliff_1_gives_each_unit_without_its_alternatives_or_indentation(read):
    body = """<group><trans-unit id="a"><source>
          Un <g>grand <x/></g>
          <ph>{n}</ph> pas
        </source><seg-source>x</seg-source><target state="final">Two\nlines</target>
        <alt-trans><source>y</source><target>z</target></alt-trans><note>Hi</note></trans-unit>
      </group><trans-unit id="a" xml:space="preserve"><source> Seul </source></trans-unit>"""
    assert read({"a.xlf": xliff(body)}).rows == [
        ("1", ["Un grand pas", "Two\nlines"], {"note": "Hi", "unit_id": "a", "state": "final"}),
        ("2", [" Seul ", ""], {"unit_id": "a"}),
    ]


def test_xliff_2_gives_each_segment(texts):
    content = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="fr">
      <file><unit id="1"><originalData><data>b</data></originalData>
        <segment><source><pc>One</pc><ph/>.</source><target>Un<cp hex="000B"/>.</target></segment>
        <ignorable><source> </source></ignorable><segment><source>Two.</source></segment>
      </unit></file></xliff>"""
    assert texts({"a.xliff": content}) == [["One.", "Un\v."], ["Two.", ""]]


def test_a_target_without_a_language_must_be_given_one(read):
    unit = "<trans-unit><source>a</source><target>b</target></trans-unit>"
    files = {"a.xlf": xliff(unit, 'source-language="en"')}
    with pytest.raises(RefusalError, match="as in target=nqo_Nkoo"):
        read(files)
    assert read(files, languages=["target=fr"]).columns == ["eng_Latn", "fra_Latn"]


def test_tbx_gives_preferred_terms_synonyms_notes_and_discouraged_forms(read):
    status = '<termNote type="administrativeStatus">{}Term-admn-sts</termNote>'.format
    content = f"""<tbx xml:lang="en" xmlns="urn:iso:std:iso:30042:ed-2"><conceptEntry>
      <descrip type="definition">A drink</descrip>
      <langSec xml:lang="fr"><termSec><term>flotte</term>{status("deprecated")}</termSec>
        <termSec><term>onde</term></termSec><termSec><term>eau</term>{status("preferred")}</termSec>
      </langSec><langSec xml:lang="en"><termSec><term>water</term></termSec></langSec>
    </conceptEntry></tbx>"""
    facts = {"note": "A drink", "discouraged": "flotte"}
    assert read({"a.tbx": content}).rows == [
        ("1", ["water", "eau"], facts),
        ("2", ["water", "onde"], facts),
    ]


def test_a_glossary_comes_back_from_tbx(read, tmp_path):
    rows = [Row("1", ["eau", "ߖߌ"], {"note": "<b> & c", "discouraged": "ߊ; ߋ"})]
    table = Table(["fra_Latn", "nqo_Nkoo"], rows, ["note", "discouraged"])
    save(table, format_named("tbx"), tmp_path / "out.tbx")
    assert read({"a.tbx": (tmp_path / "out.tbx").read_bytes()}).rows == rows
