from pathlib import Path

import pytest

from multitext.corpus.transliteration.rules import Rules, included, included_text
from multitext.corpus.transliteration.transliterate import Transliterating, transliterate
from multitext.errors import RefusalError
from tests.corpora import Notes, attempt, report, table, texts_of


def rules(*lines, scripts="Latn|Latn"):
    return Rules("\n".join([scripts, *lines]).replace("|", "\t"))


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("tifinagh-latin", "ⵜⴰⵎⴰⵣⵉⵖⵜ ⴰⵣⴳⴳⵯⴰⵖ ⴾⴻⵍ ⴰⴹⴰⵕ UTC", "tamaziɣt azggʷaɣ kel aḍaṛ UTC"),
        ("latin-tifinagh", "Tamaziɣt, Aḍaṛ", "ⵜⴰⵎⴰⵣⵉⵖⵜ, ⴰⴹⴰⵕ"),
        ("nko-latin", "ߒߞߏ߸ ߡߊ߲߬ߘߋ߲߫ ߕߊ߯ ߁߉߄߉", "nko, manden taa 1949"),
        ("nko-latin", "ߝߟߐ߫ ߞߟߌ߫ ߛߑߕߊ߲ ߜ߭ߟߊ", "fɔlɔ kili stan gala"),
        ("latin-nko", "N ka Manden taa, sira", "ߒ ߞߊ ߡߊ߲ߘߋ߲ ߕߊ߯߸ ߛߌߙߊ"),
        ("latin-nko", "stan kanla", "ߛߑߕߊ߲ ߞߊ߲ߠߊ"),
        ("olchiki-latin", "ᱥᱟᱱᱛᱟᱲᱤ ᱫᱟᱜ ᱥᱟᱵᱽ ᱯᱟᱹᱨᱥᱤ ᱠᱷᱚᱱ᱾", "santaṛi dakʼ sab pạrsi khon."),
        ("latin-olchiki", "Santaṛi dak' sab pạrsi khon.", "ᱥᱟᱱᱛᱟᱲᱤ ᱫᱟᱜ ᱥᱟᱵᱽ ᱯᱟᱹᱨᱥᱤ ᱠᱷᱚᱱ᱾"),
    ],
)
def test_the_included_tables(name, text, expected):
    assert Rules(included_text(name)).apply(text) == expected


def test_the_longest_match_wins_then_the_longest_context():
    own = rules("{V}|a e", "s|1", "s|2|{V}", "s|3|{V}|#", "sh|4", "U+0023|U+0020", "a|e")
    assert own.apply("s asa as, ash a#") == "1 e2e e3, e4 e "


def test_a_table_may_be_quoted_as_a_spreadsheet_saves_it():
    assert rules('"# So, a note"|||', "|||", '","|""""||').apply("a,") == 'a"'


def test_a_later_pass_reads_what_an_earlier_wrote_and_case_is_kept():
    assert rules("ш|x", "---", "x|sh", "|e|h|t").apply("Шт ш ht") == "Shт sh het"


@pytest.mark.parametrize(
    ("lines", "scripts", "cause"),
    [
        (["a|b"], "Latn,Tfng", "must start with the codes"),
        (["a|b"], "Abcd|Tfng", "not a script"),
        ([], "Latn|Tfng", "must have rules"),
        (["a|b", "a|b|{V}"], "Latn|Tfng", "Line 3 .* uses {V}"),
        (["a b"], "Latn|Tfng", "Line 2 .* tabs between cells"),
        (["|b"], "Latn|Tfng", "needs a `before`"),
        (['"|b'], "Latn|Tfng", "stray quote"),
        (["{V}|"], "Latn|Tfng", "must list the characters"),
        ([f"a|{'a' * 200}", "---"] * 3, "Latn|Tfng", "makes a word of over"),
    ],
)
def test_a_faulty_table_is_refused_with_its_line(lines, scripts, cause):
    with pytest.raises(RefusalError, match=cause):
        rules(*lines, scripts=scripts).apply("a")


def test_the_new_language_is_added_and_letters_without_a_rule_are_listed():
    notes, corpus = Notes(), table(("a", "ⴰ"), ("b", "ⴰⴱ"), ("c", ""), columns="eng_Latn tzm_Tfng")
    made = transliterate(corpus, Transliterating("own", "Tfng\tLatn\nⴰ\ta"), notes.watcher)
    assert made.columns[-1] == "tzm_Latn"
    assert texts_of(made) == [("a", "ⴰ", "a"), ("b", "ⴰⴱ", "aⴱ"), ("c", "", "")]
    assert [(note.id, note.reason, note.detail) for note in notes] == [("2", "unmapped", "ⴱ")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"table": "latin-nko"}, "Say which language"),
        ({"table": "nko-latin"}, "The rules read Nkoo"),
        ({"table": "tifinagh-latin"}, "has taq_Latn already"),
        ({"table": "tifinagh-latin", "target": "taq_Arab"}, "cannot make"),
        ({"table": "tifinagh-latin", "language": "eng_Latn"}, "cannot read"),
        ({"table": "../rules"}, "no rule table"),
    ],
)
def test_no_language_is_guessed_or_overwritten(options, cause):
    with pytest.raises(RefusalError, match=cause):
        transliterate(table(columns="eng_Latn taq_Latn taq_Tfng"), Transliterating(**options))


def test_a_copied_table_can_be_changed_and_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert attempt("rules").stdout.split() == included()
    copy = attempt("rules", "tifinagh-latin").stdout.replace("ⵛ\tc", "ⵛ\tsh")
    Path("mine.tsv").write_text(copy, "utf-8-sig", newline="\r\n")
    Path("tzm_Tfng").write_text("ⴰⵛ\n", "utf-8")
    command = ("transliterate", "tzm_Tfng", "--rules", "mine.tsv", "--output")
    report(*command, "out")
    assert Path("out/tzm_Latn").read_text("utf-8") == "ash\n"
    assert "holds the rules" in attempt(*command, "mine.tsv", "--format", "tsv").stderr
