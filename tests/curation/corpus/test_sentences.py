from random import Random

import pytest

from multitext.corpus.sentences.boundaries import sentences_of
from multitext.corpus.sentences.paragraphs import Sentences, to_sentences
from tests.checks import SIGNS, WORDS
from tests.corpora import Notes, table


def parts(*rows, columns="eng_Latn fra_Latn", **options):
    notes = Notes()
    made = to_sentences(table(*rows, columns=columns), Sentences(**options), notes.watcher)
    return [(row.id, *row.texts) for row in made.rows], notes.reasons


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        (
            "eng_Latn",
            'Dr. J. R. Diop paid 3.50 at example.org. |"Why?" he asked. |"Go." |No. 5 left.',
        ),
        ("eng_Latn", "14. It grew, e.g. in the U.S. Army... and fell! |(It rose.) |Done. !"),
        ("fra_Latn", "« Viens ! » |Il part. |« Non. »"),
        ("spa_Latn", "Vino. |¿Quién? |¡Ella!"),
        ("nqo_Nkoo", "ߊ߬ ߣߊ߬߸ ߊ߬ ߕߊ߯߹ |ߖߐ߲߫؟ |ߒ ߠߋ߬. |ߌ"),
        ("sat_Olck", "ᱰᱨ. ᱢᱩᱨᱢᱩ ᱦᱮᱡ ᱮᱱᱟ ᱾ |ᱟᱢ᱾|ᱤᱧ ᱿"),
        ("zho_Hans", "他说：“好。”|你呢？|走吧。"),
        ("ell_Grek", "Πού; |Εδώ."),
        ("shn_Mymr", "ၵႃႈ၊ ၶႃႈ။ |ငႃႈ။"),
        ("dzo_Tibt", "ཀ་ཁ། །|ག་ང། |ཅ།"),
    ],
)
def test_each_script_ends_its_sentences_in_its_own_way(language, marked):
    assert sentences_of(marked.replace("|", ""), language) == marked.split("|")


def test_colons_and_abbreviations_can_be_added():
    found = sentences_of("Hno. Juan dijo: ven.", "spa_Latn", ":", ["Hno"])
    assert found == ["Hno. Juan dijo: ", "ven."]


def test_a_paragraph_is_split_only_when_counts_and_lengths_agree():
    odd_count, odd_ratio = ("Come. Sit.", "Viens là."), ("Go. Sit.", "Va. Assieds-toi donc ici.")
    assert parts(("Come. Sit down.", "Viens. Assieds-toi."), odd_count, odd_ratio, ("A", "B")) == (
        [
            ("1.1", "Come.", "Viens."),
            ("1.2", "Sit down.", "Assieds-toi."),
            ("2", *odd_count),
            ("3", *odd_ratio),
            ("4", "A", "B"),
        ],
        [("2", "kept_whole"), ("3", "kept_whole")],
    )


def test_on_request_lengths_tell_which_sentences_were_merged():
    english = (
        "It rained. The river rose over the fields. Nobody could cross it for days. We waited."
    )
    french = (
        "Il a plu. Le fleuve a couvert les champs et nul n'a pu passer de la semaine. On attendit."
    )
    rows, _ = parts((english, french, ""), columns="eng_Latn fra_Latn spa_Latn", by_length=True)
    assert [row[0] for row in rows] == ["1.1", "1.2", "1.3"]
    assert rows[2] == ("1.3", "We waited.", "On attendit.", "")


@pytest.mark.parametrize("seed", range(10))
def test_no_text_is_lost_or_reordered(seed):
    chance = Random(seed)
    pieces = [*WORDS, *SIGNS, *[". A", "? B", " "] * 5]
    rows = [
        ["".join(chance.choices(pieces, k=chance.randrange(60))) for _ in "abc"] for _ in range(20)
    ]
    made, _ = parts(*rows, columns="eng_Latn fra_Latn nqo_Nkoo", by_length=True)
    for side in range(3):
        before, after = "".join(r[side] for r in rows), "".join(r[side + 1] for r in made)
        assert "".join(after.split()) == "".join(before.split())
