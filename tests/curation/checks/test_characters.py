"""Look-alikes, foreign letters and spacing."""

from dataclasses import asdict

import pytest

from multitext.checks.defaults import defaults_for
from multitext.checks.engine import check as run
from multitext.conventions.validation import clean_edits
from tests.checks import LANGUAGES, all_rules, check, fixed, random_cases


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("nqo_Nkoo", "ߊ \u060c ߓ", "ߊ \u07f8 ߓ"),
        ("nqo_Nkoo", "߁\u060c߂", "߁\u07f8߂"),
        ("nqo_Nkoo", "ߞ'ߊ?", "ߞ\u07f4ߊ\u061f"),
        ("nqo_Nkoo", "ߞߊ\u0304", "ߞߊ\u07eb"),
        ("nqo_Nkoo", "ߊ  ߓ .", "ߊ ߓ."),
        ("nqo_Nkoo", "ߊ\u07f8ߓ", "ߊ\u07f8 ߓ"),
        ("ful_Adlm", "𞤢𞤤, 𞤲'𞤣", "𞤢𞤤\u2e41 𞤲\U0001e94b𞤣"),
        ("zgh_Tfng", "ⴰⴳʷO", "ⴰⴳⵯO"),
        ("sat_Olck", "ᱥᱟ ।", "ᱥᱟ ᱾"),
        ("pes_Arab", "\u0643تاب, من", "\u06a9تاب\u060c من"),
        ("bam_Latn", "b\u03b5 ( k\u0430 ) ye", "bɛ (ka) ye"),
        ("fra_Latn", "«Quoi?", "«\u00a0Quoi\u00a0?"),
        ("zho_Hans", "你好,世界", "你好，世界"),
    ],
)
def test_a_fix_writes_what_was_meant(language, typed, meant):
    findings = [each for each in check(typed, language) if each.fix is not None]
    assert fixed(typed, *findings) == meant


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("nqo_Nkoo", "ߊ ߸ ߓ߸ ߞߴߊ ߁,߀߀߀ 'ߒߞߏ' "),
        ("fra_Latn", "« Quoi\u202f? » dit-il à 10:30 : voir https://a.example, 3,5 ..."),
        ("eng_Latn", "It costs .5 of a .org name, f(x) = 1,000."),
        ("hin_Deva", "यह भाषा है। क्या, हाँ?"),
        ("tha_Thai", "ภาษา ๆ ไทย"),
        ("jpn_Jpan", "コーヒーと時々のDVD。"),
        ("arb_Arab", "الـ كِتَاب، نعم؟"),
        ("yor_Latn", "Ẹ\u0301 káàbọ\u0300 ʼa"),
        ("zzz_Qaaa", "Any ߒߞߏ letters"),
    ],
)
def test_correct_text_raises_nothing(language, text):
    assert check(text, language) == []


def test_foreign_letters_are_found_unless_the_source_has_them():
    text = "ߊ DNA ߓ Paris, Texas ߞ ADN"
    findings = check(text, source="The dna of Paris, Texas.")
    assert [(each.check, each.found, each.fix) for each in findings] == [
        ("foreign_script", "ADN", None)
    ]
    assert check(text, scripts=["Nkoo", "Latn"]) == []


def test_a_script_without_defaults_still_knows_its_letters():
    assert [each.found for each in check("ᏣᎳᎩ abc", "chr_Cher")] == ["abc"]


def test_a_look_alike_is_not_also_a_foreign_letter():
    assert [each.check for each in check("b\u03b5", "bam_Latn")] == ["look_alike"]


def test_a_team_can_ask_for_the_space_before_its_comma():
    assert fixed("ߊ߸ ߓ", *check("ߊ߸ ߓ", space_before="߸")) == "ߊ ߸ ߓ"


def test_a_check_that_is_off_hides_no_other():
    findings = check("b\u03b5", "bam_Latn", off=["look_alike"])
    assert [each.check for each in findings] == ["foreign_script"]


def test_offsets_count_code_points():
    (finding,) = check("𞤢𞤤𞤢?", "ful_Adlm")
    assert (finding.start, finding.end) == (3, 4)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_defaults_are_values_that_an_organization_could_set(language):
    defaults = defaults_for(language)
    values = {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(defaults).items()}
    assert clean_edits(values, defaults) == {}


def test_a_fix_removes_its_finding_and_fixing_comes_to_an_end():
    rules, fixes = all_rules(), 0
    for text, index, sources, _ in random_cases(600):
        for _ in range(2 * len(text) + 1):
            findings = run(text, rules[index], sources)
            assert all(text[each.start : each.end] == each.found for each in findings)
            if not (first := next((each for each in findings if each.fix is not None), None)):
                break
            text, fixes = fixed(text, first), fixes + 1
            assert first.fix == "" or first not in run(text, rules[index], sources)
        else:
            pytest.fail(f"Fixes undo each other in {text!r}.")
    assert fixes > 300
