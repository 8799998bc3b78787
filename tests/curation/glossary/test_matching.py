import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from multitext.glossary.matching.finder import MAX_AGREED, MAX_FOUND, MAX_SENSES
from multitext.glossary.matching.inflection import SNOWBALL, shapes_of
from multitext.glossary.queries import FoundTerm, terms_for
from tests.campaign import TARGET
from tests.glossary import FRENCH, dictionary, term

pytestmark = pytest.mark.usefixtures("in_scope")


def found(text, source=FRENCH, target=TARGET):
    return [(each.found, each.source) for each in terms_for(source, target, [text])[0]]


def test_each_text_gets_its_terms_with_their_notes():
    term("cheval", "ߛߏ", note="The animal.", discouraged=["ߝߊߟߌ"])
    assert terms_for(FRENCH, TARGET, ["Rien.", "Deux Chevaux.", ""]) == [
        [],
        [FoundTerm("Chevaux", "cheval", "ߛߏ", "The animal.", ["ߝߊߟߌ"], required=True)],
        [],
    ]


@pytest.mark.parametrize(
    ("language", "source", "inflected"),
    [
        (FRENCH, "annoncer", "annoncées"),
        (FRENCH, "université", "UNIVERSITE"),
        (FRENCH, "école", "e\u0301coles"),
        (FRENCH, "imprimante à jet d'encre", "imprimantes à jet d’encre"),
        ("eng_Latn", "case study", "case studies"),
        ("eng_Latn", "U.S.", "U.S"),
        ("nqo_Nkoo", "ߞߊ߬ߙߊ߲߬", "ߞߊߙߊ߲"),
        ("bam_Latn", "kalanso", "kalansow"),
        ("zho_Hans", "大学", "大学"),
    ],
)
def test_a_term_is_found_despite_inflection_case_and_marks(language, source, inflected):
    term(source, source_language=language, target_language="sat_Olck")
    assert found(f"x {inflected}。", language, "sat_Olck") == [(inflected, source)]


def test_without_a_stemmer_only_a_short_ending_on_a_long_word_is_allowed():
    for source in ("so", "kalan"):
        term(source, source_language="bam_Latn")
    assert found("sow kalandenw", "bam_Latn") == []


def test_every_listed_stemmer_exists():
    assert all("word" in shapes_of("word", language) for language in SNOWBALL)


def test_a_phrase_needs_all_its_words_in_order():
    term("cancer du sein")
    assert found("Du sein, un cancer du foie, un cancer du") == []


def test_a_longer_term_hides_the_shorter_one_in_it_but_not_elsewhere():
    term("cancer")
    term("cancer du sein")
    assert found("Le cancer du sein.") == [("cancer du sein", "cancer du sein")]
    assert len(found("Le cancer du sein est un cancer.")) == 2


def test_the_exact_form_wins_over_others_of_its_stem():
    dictionary("marche", "marché", "marcher")
    assert found("Au marché.") == [("marché", "marché")]


def test_agreed_terms_come_first_and_overrule_the_dictionary():
    dictionary("pilote", "piste")
    term("piste")
    terms = terms_for(FRENCH, TARGET, ["Le pilote, la piste, la piste."])[0]
    assert [(each.source, each.required) for each in terms] == [("piste", True), ("pilote", False)]


def test_a_dictionary_is_silent_on_function_words_but_an_agreed_term_is_not():
    dictionary("de", "dans", "de la", "eau", "2024")
    term("or")
    assert found("De l'or dans de la eau, 2024") == [("or", "or"), ("eau", "eau")]


def test_a_segment_gets_a_bounded_number():
    sources = [f"mot{number}x" for number in range(MAX_AGREED + 5)]
    dictionary(*sources, *["mousse"] * 5)
    assert len(found(" ".join(sources))) == MAX_FOUND
    assert len(found("mousse")) == MAX_SENSES
    for source in sources:
        term(source)
    assert len(found(" ".join(sources))) == MAX_AGREED


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("orphelin,e", "orphelines"),
        ("paysan, anne", "paysans"),
        ("blottir (se)", "blottis"),
        ("voeu, pl.voeux", "voeux"),
        ("redent constr.", "redent"),
        ("désolé e", "désolée"),
        ("concours –", "concours"),
        ("frontière ( - naturelle )", "frontières naturelles"),
        ("faveur ( à la - de )", "à la faveur de"),
        ("arrière-grand-père", "arrière-grand-père"),
    ],
)
def test_an_entry_is_read_as_dictionaries_print_it(entry, text):
    dictionary(entry)
    assert found(f"Anne, {text}.") == [(text, entry)]


def test_a_dictionary_is_read_both_ways_and_an_agreed_term_one_way():
    dictionary("maire", targets=["ߛߏߕߌ߮"])
    term("jardinier", "ߣߊߞߐߕߌ߮")
    assert terms_for(TARGET, FRENCH, ["ߛߏߕߌ ߣߊߞߐߕߌ߮"]) == [
        [FoundTerm("ߛߏߕߌ", "ߛߏߕߌ߮", "maire", "", [], required=False)]
    ]
    assert found("maire jardinier", FRENCH, "bam_Latn") == []


def test_many_texts_take_no_more_queries_than_one():
    dictionary("pilote")
    with CaptureQueriesContext(connection) as queries:
        terms = terms_for(FRENCH, TARGET, [f"Pilote numéro {number}" for number in range(100)])
    assert all(terms)
    assert len(queries) == 2
