import pytest

from multitext.corpus.phrases import alignment
from multitext.corpus.phrases.alignment import align
from multitext.corpus.phrases.links import grow_diag_final_and, phrase_pairs
from tests.languages import made_up_pairs


@pytest.mark.parametrize("seed", range(3))
def test_the_true_links_are_found_despite_swaps_and_empty_words(seed):
    corpus = list(made_up_pairs(400, seed))
    aligned = align([(source, target) for source, target, _ in corpus])
    found = {(index, link) for index, links in aligned for link in links}
    true = {(index, link) for index, (*_, links) in enumerate(corpus) for link in links}
    assert len(found & true) / len(true) > 0.97
    assert len(found & true) / len(found) > 0.93


def test_the_links_do_not_depend_on_the_size_of_a_batch(monkeypatch):
    pairs = [(source, target) for source, target, _ in made_up_pairs(200)]
    whole = dict(align(pairs))
    monkeypatch.setattr(alignment, "CELLS_PER_BATCH", 100)
    assert dict(align(pairs)) == whole


def test_a_repeated_word_is_linked_along_the_diagonal():
    pairs = [(["a", "b", "a"], ["x", "y", "x"]), (["a"], ["x"]), (["b"], ["y"])]
    assert dict(align(pairs))[0] == {(0, 0), (1, 1), (2, 2)}


def test_a_pair_with_an_empty_side_is_passed_over():
    assert dict(align([([], ["x"]), (["a"], ["x"]), (["a"], [])])) == {1: {(0, 0)}}
    assert dict(align([([], [])])) == dict(align([])) == {}


def test_a_doubtful_link_is_kept_beside_a_sure_one_or_between_two_lone_words():
    sure, beside, lone, far = (0, 0), (0, 1), (3, 3), (0, 5)
    assert grow_diag_final_and({sure, beside, far}, {sure, lone}) == {sure, beside, lone}


def test_a_phrase_pair_has_no_link_to_a_word_outside_it():
    links = {(0, 2), (1, 0), (1, 1), (2, 3), (3, 3)}
    assert set(phrase_pairs(links, longest_source=2, longest_target=3)) == {
        ((0, 1), (2, 3)),
        ((1, 2), (0, 2)),
        ((0, 2), (0, 3)),
        ((2, 4), (3, 4)),
    }
