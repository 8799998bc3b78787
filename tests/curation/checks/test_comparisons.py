"""The checks that compare a text with its sources and their terms."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.checks import Term, check, fixed

SENTENCE = "The river carries the boats down to the sea every single morning."


def numbers(text, source):
    findings = check(text, source=source, only="number")
    return [(each.found, each.expected, each.fix) for each in findings]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("in 1918", "߁߉߁߈"),
        ("250,000", "߂߅߀.߀߀߀"),
        ("1,000,000", "10,00,000"),
        ("1,234.5", "1\u202f234,50"),
        ("3.5", "٣٫٥"),
        ("10:30", "10.30"),
        ("10.30", "10 h 30"),
        ("on 05 May", "𞥕"),
        ("12 and 200", "12 200"),
        ("five", "5"),
        (["5 miles", "8 km"], "8"),
    ],
)
def test_equal_values_are_no_finding(source, text):
    assert numbers(text, source) == []


@pytest.mark.parametrize(
    ("source", "text"), [("1.5", "15"), ("9.4", "4.9"), ("0.125", "125"), ("22,500", "22,000")]
)
def test_the_same_digits_may_be_another_value(source, text):
    assert numbers(text, source) == [(text, source, None)]


def test_a_changed_number_is_mended_in_the_translators_digits():
    assert numbers("߃ ߊ ߁߉߅߃", "3 in 1935") == [("߁߉߅߃", "1935", "߁߉߃߅")]


def test_a_missing_number_is_named_once():
    assert numbers("ߊ ߃", "3 of 48, of all 48") == [("", "48", None)]


@given(st.integers(0, 10**12), st.sampled_from("0߀٠᱐𞥐०"), st.sampled_from(["", ",", ".", " "]))
def test_a_number_keeps_its_value_in_any_digits(value, zero, separator):
    digits = {ord("0") + each: ord(zero) + each for each in range(10)}
    text = f"{value:,}".replace(",", separator).translate(digits)
    assert numbers(text, str(value)) == []
    mended = fixed(text, *check(text, source=str(value + 1), only="number"))
    assert mended == str(value + 1).translate(digits)


def test_a_copied_sentence_is_found_but_not_a_name_or_a_correction():
    assert [each.check for each in check(SENTENCE.upper(), source=SENTENCE)] == ["copied_source"]
    assert check("New York 2020", source="New York 2020") == []
    assert check(SENTENCE, "eng_Latn", source=SENTENCE) == []


@pytest.mark.parametrize(("count", "is_odd"), [(2, True), (15, False), (40, True)])
def test_a_length_far_from_the_sources_is_odd_whatever_its_tones(count, is_odd):
    assert bool(check("ߞߊ߲߬ߓ߫ " * count, source=SENTENCE, only="length")) is is_odd


def test_short_texts_and_dense_scripts_have_no_odd_length():
    assert check("Je vous en prie", "fra_Latn", source="Sure") == []
    assert check("河水每天早上把船送到大海。", "zho_Hans", source=SENTENCE) == []


def test_a_blank_text_has_no_findings():
    assert check("  ", source="3 " + SENTENCE, terms=[Term("ߒߞߏ")]) == []


@pytest.mark.parametrize(
    ("language", "target", "text"),
    [
        ("nqo_Nkoo", "ߞߊ߬ߙߊ߲", "ߞߊߙߊߟߌ ߟߋ߬"),
        ("fra_Latn", "cheval de trait", "Des Chevaux de trait"),
        ("zgh_Tfng", "ⴰⵔⴳⴰⵣ", "ⵏ ⵓⵔⴳⴰⵣ"),
        ("tha_Thai", "ภาษา", "พูดภาษาไทย"),
    ],
)
def test_a_term_may_be_inflected_or_lack_its_tones(language, target, text):
    assert check(text, language, terms=[Term(target)]) == []


def test_a_missing_term_is_named_unless_another_choice_is_used():
    (finding,) = check("un vélo", "fra_Latn", terms=[Term("voiture"), Term("auto")])
    assert (finding.check, finding.expected) == ("term_missing", "voiture")
    assert check("une auto", "fra_Latn", terms=[Term("voiture"), Term("auto")]) == []


def test_a_word_in_two_sources_is_missed_once_and_met_by_a_choice_from_either():
    terms = [
        Term("voiture", found="car"),
        Term("auto", found="car"),
        Term("voiture", found="coche"),
    ]
    assert [each.expected for each in check("un vélo", "fra_Latn", terms=terms)] == ["voiture"]
    assert check("une auto", "fra_Latn", terms=terms) == []


def test_what_one_choice_discourages_may_be_a_part_of_another():
    terms = [Term("plaque", ["carte"]), Term("carte mère")]
    assert check("la carte mère", "fra_Latn", terms=terms) == []
    assert [each.fix for each in check("la carte", "fra_Latn", terms=terms)] == ["plaque"]


def test_a_dictionary_entry_never_warns():
    assert check("un mail", "fra_Latn", terms=[Term("courriel", ["mail"], required=False)]) == []


@pytest.mark.parametrize(
    ("term", "text", "mended"),
    [
        (Term("courriel", ["e-mail"]), "E-mail, émail", "Courriel, émail"),
        (Term("carte mère", ["carte"]), "la carte mère, la carte", "la carte mère, la carte mère"),
        (Term("côte", ["cote"]), "la côte, la cote", "la côte, la côte"),
    ],
)
def test_a_discouraged_form_is_replaced_by_its_term(term, text, mended):
    (finding,) = check(text, "fra_Latn", terms=[term])
    assert (finding.check, fixed(text, finding)) == ("term_discouraged", mended)
    assert check(mended, "fra_Latn", terms=[term]) == []
