from dataclasses import replace
from random import Random

import pytest

from multitext.checks.defaults import defaults_for
from multitext.checks.likeness import size_of
from multitext.checks.rules import LETTER_WEIGHTS
from multitext.corpus.cleaning import clean as cleaning
from multitext.corpus.cleaning.recipes import Recipe
from multitext.corpus.cleaning.steps import Knowledge
from multitext.corpus.counting import Tally, Unit
from multitext.errors import RefusalError
from multitext.text.words import words
from tests.checks import random_cases
from tests.corpora import Notes, sentence, table, texts_of


def cleaned(*rows, columns="eng_Latn nqo_Nkoo", knowledge=cleaning.DEFAULTS, **step):
    notes, recipe = Notes(), Recipe.from_data([step]) if step else Recipe()
    made = cleaning.clean(table(*rows, columns=columns), recipe, notes.watcher, knowledge)
    return texts_of(made), notes


def test_texts_are_composed_and_follow_their_language_s_rules():
    texts, _ = cleaned(("\ufeff Cafe\u0301 ,yes\t\tno ", "ߊ\u060cߓ  ߞ\u200d"))
    assert texts == [("Café, yes no", "ߊ\u07f8 ߓ ߞ\u200d")]


def test_an_organization_s_rules_decide_what_is_fixed():
    own = Knowledge(lambda code: replace(defaults_for(code), off=["look_alike"]))
    assert cleaned(("a", "ߊ\u060c ߓ"), knowledge=own)[0] == [("a", "ߊ\u060c ߓ")]


def test_each_dropped_row_is_told_once_as_it_was_given():
    texts, notes = cleaned(
        ("One", "ߞߋߟߋ߲"),
        (" One", "ߞߋߟߋ߲"),
        ("Two", "\u200b "),
        ("Just the same words.", "just the same words"),
        ("Three", "saba"),
        ("word " * 251, "ߞߎߡߊ " * 251),
        ("This sentence goes on for a good while longer.", "ߊ"),
    )
    assert texts == [("One", "ߞߋߟߋ߲")]
    assert [note.reason for note in notes] == [
        "duplicate",
        "empty",
        "copy",
        "script",
        "length",
        "ratio",
    ]
    assert notes[0] == ("2", True, "duplicate", "same as row 1", (" One", "ߞߋߟߋ߲"), "")


def test_only_the_step_for_it_minds_an_empty_text():
    recipe = Recipe([step for step in Recipe().steps if step.name != "empty"])
    rows = [("This sentence goes on for a good while longer.", ""), ("", ""), ("", "")]
    assert texts_of(cleaning.clean(table(*rows), recipe)) == rows


def test_foreign_letters_can_be_taken_out_of_one_language():
    texts, _ = cleaned(("ߊ a", "DNA ߊ is ߓx"), name="foreign_letters", languages=["nqo_Nkoo"])
    assert texts == [("ߊ a", "ߊ ߓ")]


def test_duplicates_are_found_across_batches_and_rows_keep_their_ids(monkeypatch):
    monkeypatch.setattr(cleaning, "BATCH_ROWS", 7)
    chance = Random(1)
    rows = [(str(chance.randrange(150)), "x") for _ in range(400)]
    made = cleaning.clean(table(*rows), Recipe.from_data([{"name": "duplicate"}]))
    firsts = [str(rows.index(each) + 1) for each in dict.fromkeys(rows)]
    assert [(row.id, row.metadata["n"]) for row in made.rows] == list(
        zip(firsts, firsts, strict=True)
    )


def test_loose_duplicates_can_be_judged_by_one_side():
    _, notes = cleaned(
        ("Yes.", "a"), ("yes", "b"), name="duplicate", loose=True, languages="eng_Latn"
    )
    assert notes.reasons == [("2", "duplicate")]


def test_lines_in_a_known_or_a_sampled_language_stand_out_from_an_unknown_one():
    chance = Random(1)
    own, other = (sentence(chance, 30).split() for _ in "ab")
    lines = [" ".join(chance.choices([*own, "a", "la", "de"], k=12)) for _ in range(300)]
    stray, *sample = (" ".join(chance.sample(other, 10)) for _ in range(50))
    rows = [[line] for line in (*lines, "Le chef du village est parti dans la nuit.", stray)]
    knowledge = Knowledge(samples={"dyu_Latn": sample})
    _, notes = cleaned(*rows, columns="bam_Latn", knowledge=knowledge, name="language")
    assert [(note.id, note.detail) for note in notes] == [
        ("301", "bam_Latn reads as fra_Latn"),
        ("302", "bam_Latn reads as dyu_Latn"),
    ]


def test_counting_in_batches_agrees_with_the_workspace():
    texts = [text for text, *_ in random_cases(300)]
    assert Tally(texts).count(Unit.WORDS).tolist() == [len(words(text)) for text in texts]
    assert Tally(texts).count(Unit.LETTERS).tolist() == [size_of(t, LETTER_WEIGHTS) for t in texts]


def test_a_saved_recipe_reads_back_the_same():
    steps = [*Recipe().as_data(), {"name": "ratio", "max": float("inf"), "languages": ["a", "b"]}]
    recipe = Recipe.from_data(steps)
    assert Recipe.from_toml(recipe.as_toml()) == recipe


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("steps = [", "is not TOML"),
        ("[[step]]", r"\[\[steps\]\] table"),
        ('steps = [{name = "polish"}]', "'polish' is not a step"),
        ('steps = [{name = "length", most = 3}]', "has no 'most'"),
        ('steps = [{name = "length", max = "3"}]', "length.max must be a whole number"),
        ('steps = [{name = "length", unit = "feet"}]', "words or letters or characters"),
        ('steps = [{name = "ratio", min = 4}]', "min from 0 to its max"),
        ('steps = [{name = "nfc", languages = ["bam_Latn"]}]', "has no bam_Latn"),
    ],
)
def test_a_faulty_recipe_is_refused_with_its_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        cleaning.clean(table(), Recipe.from_toml(text))
