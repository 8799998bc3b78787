"""Which pairs the memory holds, and how it ranks them."""

from random import Random

import pytest

from multitext.datasets.actions import add_languages, change_dataset, delete_dataset, import_dataset
from multitext.memory import shelves, strings
from multitext.memory.pairs import pairs_of
from multitext.memory.queries import MAX_QUERY_LENGTH, Match, matches_for
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import ScopeError, all_organizations, scope
from tests.campaign import table
from tests.near_copies import FullScan, near_copies

pytestmark = pytest.mark.usefixtures("in_scope")

RIVER = "The river is wide."


def store(slug, **columns):
    return import_dataset(OPERATOR, slug, table(**columns))


def matches(text, source="eng_Latn", target="fra_Latn", limit=10):
    return matches_for(source, target, [text], limit)[0]


def targets(text, **options):
    return [match.target for match in matches(text, **options)]


def test_matches_come_best_first_and_stop_at_seventy():
    english = ["The river was wider.", "The road is long.", RIVER, "The rivers are all dry."]
    store("rivers", eng_Latn=english, fra_Latn=["near", "far", "same", "under seventy"])
    assert matches(RIVER) == [
        Match(RIVER, "same", 100, "rivers"),
        Match("The river was wider.", "near", 89, "rivers"),
    ]
    assert targets(RIVER, limit=1) == ["same"]


def test_a_match_of_exactly_seventy_is_found_at_either_end_of_the_lengths():
    store("letters", eng_Latn=["abcdefg", "abcdefghijklm"], fra_Latn=["short", "long"])
    for query in ("abcdefg", "abcdefghijklm"):
        assert [match.score for match in matches(query)] == [100, 70]


def test_case_costs_one_point_because_only_the_same_text_scores_a_hundred():
    store("rivers", eng_Latn=[RIVER.upper(), RIVER], fra_Latn=["loud", "same"])
    assert [(each.target, each.score) for each in matches(RIVER)] == [("same", 100), ("loud", 99)]


def test_any_two_languages_of_a_dataset_match_in_either_direction():
    store("rivers", eng_Latn=[RIVER], fra_Latn=["Le fleuve est large."], zho_Hans=["这条河很宽。"])
    assert targets("那条河很宽。", source="zho_Hans") == ["Le fleuve est large."]
    assert targets("Le fleuve est long.", source="fra_Latn", target="eng_Latn") == [RIVER]
    assert targets(RIVER, target="eng_Latn") == targets(RIVER, target="bam_Latn") == []


def test_an_identical_pair_shows_once_and_its_copies_crowd_out_nothing():
    store("old", eng_Latn=[RIVER] * 3000 + ["The river is wild."], fra_Latn=["a"] * 3000 + ["b"])
    store("new", eng_Latn=[RIVER], fra_Latn=["a"])
    assert [(each.target, each.origin) for each in matches(RIVER)] == [("a", "new"), ("b", "old")]


def test_a_segment_that_lacks_either_text_is_no_pair():
    store("gaps", eng_Latn=[RIVER, RIVER, "", RIVER], fra_Latn=["", " ", "alone", "both"])
    assert list(pairs_of("eng_Latn", "fra_Latn")) == [(RIVER, "both")]
    assert targets(RIVER) == ["both"]


def test_each_text_gets_its_own_list_and_an_empty_or_huge_one_gets_no_match():
    huge = "x" * (MAX_QUERY_LENGTH + 1)
    store("rivers", eng_Latn=[RIVER, huge], fra_Latn=["a", "b"])
    found = matches_for("eng_Latn", "fra_Latn", ["", RIVER, huge, "?"])
    assert list(map(len, found)) == [0, 1, 0, 0]


def test_the_memory_follows_imports_new_languages_names_and_deletions():
    first = store("first", eng_Latn=[RIVER], fra_Latn=["a"])
    second = store("second", eng_Latn=[RIVER])
    assert targets(RIVER) == ["a"]
    add_languages(OPERATOR, second, table(fra_Latn=["b"]))
    assert targets(RIVER) == ["b", "a"]
    delete_dataset(OPERATOR, first)
    change_dataset(OPERATOR, second, name="Rivers")
    assert matches(RIVER) == [Match(RIVER, "b", 100, "Rivers")]


def test_an_import_shows_only_once_it_has_finished():
    meanwhile = []
    both = table(eng_Latn=[RIVER], fra_Latn=["a"])
    import_dataset(OPERATOR, "rivers", both, progress=lambda _: meanwhile.append(targets(RIVER)))
    assert (meanwhile, targets(RIVER)) == ([[]], ["a"])


def test_an_index_answers_only_its_own_organization():
    store("rivers", eng_Latn=[RIVER], fra_Latn=["ours"])
    assert targets(RIVER) == ["ours"]
    with scope(create_organization("other").pk):
        assert targets(RIVER) == list(pairs_of("eng_Latn", "fra_Latn")) == []
        store("rivers", eng_Latn=[RIVER], fra_Latn=["theirs"])
        assert targets(RIVER) == ["theirs"]
    assert targets(RIVER) == ["ours"]
    with all_organizations(), pytest.raises(ScopeError):
        targets(RIVER)


@pytest.mark.parametrize("space", [" ", ""], ids=["spaced", "unspaced"])
def test_a_lookup_finds_what_a_full_scan_finds(space, monkeypatch):
    monkeypatch.setattr(shelves, "BLOCK_SEGMENTS", 3000)
    monkeypatch.setattr(strings, "MAX_IN_MEMORY", 100_000)
    random = Random(7)
    syllables = [consonant + vowel for consonant in "ߓߕߖߘߙߛߝߞߟߡߣ" for vowel in ("ߊ", "ߌ߫", "ߎ", "ߏ߬")]
    words = ["".join(random.choices(syllables, k=random.randint(1, 3))) for _ in range(500)]
    weights = [1 / rank for rank in range(1, 501)]
    texts = [
        space.join(random.choices(words, weights, k=random.randint(1, 20))) for _ in range(8000)
    ]
    store("random", nqo_Nkoo=texts, eng_Latn=["a"] * len(texts))

    queries = near_copies(texts, 300, random)
    found = matches_for("nqo_Nkoo", "eng_Latn", queries, 10)

    scan = FullScan(pairs_of("nqo_Nkoo", "eng_Latn"))
    assert scan.recall(queries, [[match.source for match in each] for each in found], 10) >= 0.98
    for scores in ([match.score for match in each] for each in found):
        assert scores == sorted(scores, reverse=True)
        assert min(scores, default=70) >= 70
