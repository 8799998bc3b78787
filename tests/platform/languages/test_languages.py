import pytest

from multitext.errors import RefusalError
from multitext.languages.codes import direction_of, html_tag, parse_code
from multitext.languages.filenames import language_of_file
from multitext.languages.names import name_of


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" NQO-nkoo ", "nqo_Nkoo"),
        ("twi_Latn", "twi_Latn"),
        ("qqq_Zzzz", "qqq_Zzzz"),
        ("apc_Arab_nort3139", "apc_Arab_nort3139"),
    ],
)
def test_a_well_formed_code_is_kept(text, code):
    assert parse_code(text) == code


def test_a_short_code_is_refused_with_the_full_one():
    with pytest.raises(RefusalError, match="as in fra_Latn"):
        parse_code("fr")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("eng_Latn", "eng_Latn"),
        ("eng_Latn.dev", "eng_Latn"),
        ("corpus.NQO_NKOO.txt", "nqo_Nkoo"),
        ("dev_test.fr", "fra_Latn"),
        ("train.en-fr.en", "eng_Latn"),
        ("train.nqo", "nqo_Nkoo"),
        ("sat.devtest", "sat_Olck"),
        ("pt-BR.txt", "por_Latn"),
        ("train.twi", "twi_Latn"),
    ],
)
def test_a_file_name_tells_its_language(name, code):
    assert language_of_file(name).language == code


@pytest.mark.parametrize("name", ["corpus.txt", "train.src", "dev", "train.en-fr", "de.corpus", ""])
def test_a_name_without_a_language_is_not_guessed_at(name):
    with pytest.raises(RefusalError, match="does not tell its language"):
        language_of_file(name)


@pytest.mark.parametrize(
    ("code", "name", "tag", "direction"),
    [
        ("nqo_Nkoo", "N’Ko", "nqo-Nkoo", "rtl"),
        ("eng_Latn", "English", "en-Latn", "ltr"),
        ("ace_Arab", "Acehnese (Arabic)", "ace-Arab", "rtl"),
        ("arb_Arab", "Arabic", "arb-Arab", "rtl"),
        ("qqq_Adlm", "qqq_Adlm", "qqq-Adlm", "rtl"),
    ],
)
def test_a_page_can_name_and_lay_out_any_language(code, name, tag, direction):
    assert (name_of(code), html_tag(code), direction_of(code)) == (name, tag, direction)
