import pytest

from multitext.corpus.pivoting import Pivoting, pivot
from multitext.errors import RefusalError
from tests.corpora import Notes, table, texts_of


def joined(english, french, **options):
    notes = Notes()
    bitexts = {
        "en": table(*english, columns="eng_Latn mfe_Latn"),
        "fr": table(*french, columns="mfe_Latn fra_Latn"),
    }
    rows = list(pivot(bitexts, Pivoting(**options), notes.watcher).rows)
    return [(row.id, *row.texts) for row in rows], [(n.source, n.id, n.reason) for n in notes]


def test_rows_join_by_the_shared_language_and_the_rest_are_listed():
    rows, notes = joined(
        [("house", "lakaz"), ("water", "dilo"), ("water", "dilo"), ("", "lisien")],
        [("dilo ", "eau"), ("soley", "soleil")],
    )
    assert rows == [("2", "dilo", "water", "eau")]
    assert notes == [
        ("en", "3", "duplicate"),
        ("en", "4", "empty"),
        ("en", "1", "unmatched"),
        ("fr", "2", "unmatched"),
    ]


def test_several_senses_pair_off_in_order_and_do_not_multiply():
    rows, _ = joined([("time", "letan"), ("weather", "letan")], [("letan", "temps")], partial=True)
    assert rows == [("1", "letan", "time", "temps"), ("2", "letan", "weather", "")]


def test_case_and_punctuation_are_overlooked_only_on_request():
    bitexts = [("water", "Dilo!")], [("dilo", "eau")]
    assert [row[0] for row in joined(*bitexts, partial=True)[0]] == ["1", "fr:1"]
    assert joined(*bitexts, loose=True)[0] == [("1", "Dilo!", "water", "eau")]


def test_bitexts_of_the_same_languages_add_to_each_other():
    bitexts = {"a": table(("one", "un")), "b": table(("two", "deux"), ("one", "un"))}
    assert texts_of(pivot(bitexts, Pivoting("eng_Latn"))) == [("one", "un"), ("two", "deux")]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [("eng_Latn fra_Latn", "Say which language"), ("spa_Latn shp_Latn", "No language is in each")],
)
def test_the_pivot_is_never_guessed(columns, cause):
    with pytest.raises(RefusalError, match=cause):
        pivot({"a": table(), "b": table(columns=columns)}, Pivoting())
