from itertools import permutations
from random import Random

import pytest
from rapidfuzz.distance import Levenshtein

from multitext.corpus.aligning import Aligning, align, consensus
from multitext.corpus.matching import assignment
from multitext.corpus.matching.lines import match_lines
from multitext.corpus.watching import UNWATCHED
from multitext.errors import RefusalError
from tests.corpora import Notes, edited, sentence, table, texts_of

RAIN, GOATS, MARKET = "The rain came early.", "We sold 3 goats today.", "The market opens at dawn."


def aligned(reference, *bitext):
    notes = Notes()
    wanted = table(*([line] for line in reference), columns="eng_Latn")
    made = align(wanted, {"french": table(*bitext)}, Aligning(), notes.watcher)
    return [row.texts[1] for row in made.rows], notes.reasons


def test_lines_that_differ_only_in_form_are_reordered_without_a_doubt():
    found = aligned([RAIN, "Yes", GOATS], (f'"{GOATS}"', "c"), ("“YES!”", "b"), (RAIN, "a"))
    assert found == (["a", "b", "c"], [])


def test_a_changed_number_is_matched_but_doubted():
    notes, bitext = Notes(), table((GOATS.replace("3", "8"), "a"))
    made = align(table([GOATS], columns="eng_Latn"), {"b": bitext}, Aligning(), notes.watcher)
    assert texts_of(made) == [(GOATS, "a")]
    detail = "Compared with reference row 1: “8” instead of “3”"
    assert [note[1:4] for note in notes] == [(False, "reworded", detail)]


def test_the_last_two_lines_are_not_forced_together():
    found = aligned([RAIN, GOATS, ""], (MARKET, "b"), (RAIN, "a"), ("", "c"))
    assert found == (["a", "", ""], [("2", "missing"), ("1", "unmatched"), ("3", "empty")])


@pytest.mark.parametrize("pivots", [(RAIN, RAIN), (RAIN + '"', RAIN), (RAIN + '"', RAIN + '"')])
def test_repeated_lines_keep_their_file_order(pivots):
    assert aligned([RAIN, GOATS, RAIN, RAIN], *zip(pivots, "ab", strict=True))[0] == [
        "a",
        "",
        "b",
        "",
    ]


@pytest.mark.parametrize("seed", range(40))
def test_no_pairing_has_a_smaller_total_distance(seed):
    chance = Random(seed)
    base = sentence(chance, 12)
    left, right = ([edited(base, chance, chance.randint(0, 16)) for _ in range(5)] for _ in "lr")

    def cost(pairs):
        """A line without a partner costs one more than its limit."""
        return sum(
            min(Levenshtein.distance(text, right[pairs[row]]), miss) if row in pairs else miss
            for row, text in enumerate(left)
            for miss in [len(text) * 25 // 100 + 1]
        )

    best = min(cost(dict(enumerate(order))) for order in permutations(range(5)))
    assert cost(assignment.closest_pairs(left, right, 25, UNWATCHED)) == best


def test_many_changed_lines_are_matched_without_comparing_every_pair(monkeypatch):
    monkeypatch.setattr(assignment, "EVERY_PAIR_LINES", 20)
    chance = Random(1)
    reference = [sentence(chance) for _ in range(700)] + [RAIN] * 40
    order = chance.sample(range(len(reference)), len(reference))
    lines = [edited(reference[row], chance, 3) for row in order]
    strangers = [sentence(chance) for _ in range(60)]
    pairs = match_lines(reference + strangers[:30], lines + strangers[30:], 35)
    assert [reference[order[pairs[row]]] for row in sorted(pairs)] == reference


def test_among_many_changed_lines_a_number_tells_siblings_apart(monkeypatch):
    monkeypatch.setattr(assignment, "EVERY_PAIR_LINES", 20)
    reference = [f"{n} {RAIN}" if n % 2 else f"{MARKET} {n}" for n in range(200)]
    lines = [line.replace(" ", "  ", 1) + "!" for line in reversed(reference)]
    assert match_lines(reference, lines, 35) == {n: 199 - n for n in range(200)}


def test_a_consensus_has_the_commonest_wording_of_the_lines_that_most_have():
    files = {
        "fra_Latn": [RAIN + '"', GOATS, "Only one file has this."],
        "spa_Latn": [MARKET, GOATS, RAIN],
        "ita_Latn": [RAIN, MARKET.lower(), GOATS, ""],
    }
    bitexts = {
        code: table(*((line, "x") for line in lines), columns=f"eng_Latn {code}")
        for code, lines in files.items()
    }
    assert texts_of(consensus(bitexts, Aligning())) == [(MARKET,), (GOATS,), (RAIN,)]


def test_the_reference_keeps_its_ids_and_metadata():
    reference = table([RAIN], [GOATS], columns="eng_Latn")
    bitext = table(("b", GOATS), columns="fra_Latn eng_Latn")
    assert align(reference, {"b": bitext}, Aligning()).rows[1] == ("2", [GOATS, "b"], {"n": "2"})


def test_a_language_that_comes_twice_is_refused():
    with pytest.raises(RefusalError, match="fra_Latn is given twice"):
        align(table(columns="eng_Latn"), {"a": table(), "b": table()}, Aligning())
