"""Search, and the marks in texts."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from multitext.errors import RefusalError
from multitext.organizations.actions.members import qualify
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.oversight.actions.segments import edit_segment
from multitext.oversight.marks import Piece, difference
from multitext.oversight.phrases import Phrase
from tests.campaign import TARGET, action


def test_filters_find_segments_by_state_round_member_flag_and_suggestion(three):
    three.rounds_done("one", "one", "one")
    three.rounds_done("two", "deux", "deux", position=2)
    qualify(OPERATOR, member_named("djeneba"), TARGET, verifier_level=0)
    three.send("awa", "submit", lease := three.leases("awa")[0], "three")
    three.sync("awa", replace(action("comment", lease), flag="question"))
    three.send("awa", "submit", lease, "late")
    three.give_to("binta", position=3)
    states = {state: three.found(state=state) for state in ("finished", "stuck", "leased")}
    assert states == {three.standing(n).state: [n] for n in (1, 2, 3)}
    assert (three.found(state="waiting"), three.found(state="unopened")) == ([2], [])
    assert (three.found(round=3), three.found(round=2)) == ([2], [])
    assert three.found(member=member_named("cheick")) == [1, 2]
    assert three.found(member=member_named("binta")) == [1, 2, 3]
    assert three.found(member=member_named("binta"), state="leased") == [3]
    assert three.found(flagged=True) == three.found(suggested=True) == [3]


def test_a_search_reads_the_id_the_source_and_only_the_latest_text_in_any_case(three):
    three.rounds_done("old", "Ɛ bɛ [é]-100% \\ 𞤀")
    three.change(edit_segment, "ߒߞߏ߫ a_b", position=2)
    found = {q: three.found(q=q) for q in ["old", "ɛ BƐ", "e\u0301]-100% \\", "𞤢", "%", "_"]}
    assert list(found.values()) == [[], [1], [1], [1], [1], [2]]
    assert [three.found(q=q) for q in ["SENTENCE 3", "3", "U+07EB", ".*"]] == [[3], [3], [2], []]
    with pytest.raises(RefusalError, match=r"U\+D800"):
        three.found(q="U+D800")


@pytest.mark.parametrize(
    ("phrase", "text", "expected"),
    [
        (Phrase("ɛba"), "Ɛba ɛbaw", "X\\1 x\\1w"),
        (Phrase("ɛba", match_case=True), "Ɛba ɛba", "Ɛba x\\1"),
        (Phrase("ߞߊ", whole_word=True), "ߞߊ ߞߊ߬ ߞߊߣ ߞߊ߸", "x\\1 ߞߊ߬ ߞߊߣ x\\1߸"),
        (Phrase("水", whole_word=True), "冷水は", "冷x\\1は"),
        (Phrase("a.", whole_word=True), "a.b ab", "x\\1b ab"),
    ],
)
def test_a_replacement_is_literal_and_knows_words_and_capitals(phrase, text, expected):
    assert phrase.replace_in(text, "x\\1") == expected


def test_a_difference_marks_whole_words():
    assert difference("ߒ ߞߊ ߕߊ.", "ߒ ߞߊ߬ ߣߊ.") == [
        Piece("ߒ "),
        Piece("ߞߊ ߕߊ", "removed"),
        Piece("ߞߊ߬ ߣߊ", "added"),
        Piece("."),
    ]


@given(st.text("ab ,\n"), st.text("ab ,\n"))
def test_a_difference_holds_both_texts(before, after):
    pieces = difference(before, after)
    assert "".join(text for text, mark in pieces if mark != "added") == before
    assert "".join(text for text, mark in pieces if mark != "removed") == after
