from collections import Counter
from pathlib import Path
from random import Random

import pytest

from multitext.corpus.augmenting.augment import Augmenting, augment
from multitext.corpus.augmenting.edit_pairs import Pairing, edit_pairs
from multitext.corpus.augmenting.synonyms import Synonyms, groups_in_glossary, groups_in_list
from multitext.errors import RefusalError
from multitext.formats.reading import read
from multitext.formats.registry import FORMATS
from multitext.text.words import words
from tests.corpora import Notes, report, sentence, table, texts_of

BIG = Synonyms(groups_in_list(["# sizes", "big, very large", "the;this"]))


def made(text, *operations, **options):
    options = Augmenting("eng_Latn", operations, keep_originals=False, **options)
    return {a for a, _ in texts_of(augment(table((text, "x")), options, synonyms=BIG))}


@pytest.mark.parametrize(
    ("operation", "text", "expected"),
    [
        ("replace", "Big, the dog.", {"Very large, the dog."}),
        ("insert", "big dog!", {"big very large dog!", "big dog very large!"}),
        ("swap", "don't pay 3.50!", {"pay don't 3.50!"}),
        ("delete", "ߒ߬ ߓߘߊ߫ ߁߂.", {"ߓߘߊ߫ ߁߂.", "ߒ߬ ߁߂."}),
        ("delete", "Go home.", {"home.", "Go."}),
        ("delete", "Alone.", set()),
        ("no-case", "Ɲɛ KA", {"ɲɛ ka"}),
        ("no-punctuation", "«L'eau», dit-il:3,5%߸ok.", {"L'eau dit-il 3,5% ok"}),
        ("no-tones", "ߡߊ߲߬ߘߋ߲߫ bɛ̀ ᱟᱹ कि", {"ߡߊ߲ߘߋ߲ bɛ ᱟᱹ कि"}),
        ("plain", "Été, déjà!", {"ete deja"}),
        ("plain", "?!", set()),
    ],
)
def test_what_each_operation_can_make(operation, text, expected):
    assert made(text, operation, copies=20) == expected


def test_swaps_and_deletions_change_their_share_of_words_and_invent_none():
    chance = Random(1)
    for seed in range(100):
        text = f"{sentence(chance, 10)}, {sentence(chance, 10)}."
        (swapped,), (cut,) = (made(text, each, rate=0.25, seed=seed) for each in ("swap", "delete"))
        assert sorted(words(swapped)) == sorted(words(text))
        assert (Counter(words(text)) - Counter(words(cut))).total() == 5 == 20 - len(words(cut))
        assert "  " not in cut


def test_made_rows_are_marked_and_a_seed_repeats_them():
    def run(seed):
        options = Augmenting("fra_Latn", ["swap", "no-case"], seed=seed)
        return list(augment(table(("One", "Un deux trois quatre cinq six")), options).rows)

    assert [(row.id, row.texts[0], row.metadata) for row in run(1)] == [
        ("1", "One", {"n": "1", "original": "1"}),
        ("1+1", "One", {"n": "1", "original": "1", "synthetic": "fra_Latn swap"}),
        ("1+2", "One", {"n": "1", "original": "1", "synthetic": "fra_Latn no-case"}),
    ]
    assert run(1) == run(1) != run(2)


def test_a_row_that_gives_nothing_is_listed_when_originals_are_left_out():
    notes, options = Notes(), Augmenting("eng_Latn", keep_originals=False)
    assert texts_of(augment(table(("Yes", "Oui")), options, notes.watcher)) == []
    assert notes.reasons == [("1", "unchanged")]


def test_terms_with_one_translation_are_synonyms_unless_it_is_vague():
    vague = [(f"w{n}", "chose") for n in range(7)]
    terms = table(("big", "grand"), ("large", "Grand"), ("a", ""), ("b", ""), *vague)
    assert groups_in_glossary(terms, "eng_Latn") == [["big", "large"]]


@pytest.mark.parametrize("format", FORMATS)
def test_the_mark_survives_in_every_format(format, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text("eng_Latn,fra_Latn\nbig,grand\nlarge,grand\n")
    out = Path("out" if FORMATS[format].is_folder else f"out{FORMATS[format].suffix}")
    options = ("--side", "eng_Latn", "--operation", "replace", "--format", format)
    assert report("augment", "in.csv", "--glossary", "in.csv", *options, "--output", out)["rows"]
    marks = [row.metadata.get("synthetic") for row in read([out]).rows]
    assert marks == [None, "eng_Latn replace"] * 2


def test_what_cannot_be_done_is_refused_before_any_row():
    with pytest.raises(RefusalError, match="give a word list"):
        augment(table(), Augmenting("eng_Latn", ["insert"]))
    with pytest.raises(RefusalError, match="Augment the original"):
        augment(augment(table(), Augmenting("eng_Latn")), Augmenting("fra_Latn"))
    with pytest.raises(RefusalError, match="share of the words"):
        Augmenting("eng_Latn", rate=float("nan"))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [("a", "b"), ("b", "c")]),
        ({"to_final": True}, [("a", "c"), ("b", "c")]),
        ({"keep_unchanged": True}, [("a", "b"), ("b", "b"), ("b", "c"), ("e", "e ")]),
    ],
)
def test_an_edit_log_becomes_pairs(options, expected):
    log = table(("a", "b", "b", "c"), ("e", "e ", "", ""), columns="v1 v2 v3 v4")
    pairs = edit_pairs(log, Pairing("nqo_Nkoo", **options))
    assert (pairs.columns, texts_of(pairs)) == (["nqo_Nkoo_before", "nqo_Nkoo_after"], expected)
