from multitext.engines.statistical.fit import Fit
from tests.real.swapping import NKO, found_in_worst_tenth, swapped


def test_swapped_nko_lines_rank_in_the_worst_tenth_of_what_was_learned_from(corpora):
    pairs, moved = swapped(corpora, NKO, seed=1)
    assert (len(pairs), len(moved)) == (6193, 310)
    assert found_in_worst_tenth(Fit.learn(pairs, NKO).misfits(pairs, NKO), moved) >= 0.9
