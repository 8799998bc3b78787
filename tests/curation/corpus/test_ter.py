import random

import pytest
from sacrebleu.metrics.lib_ter import translation_edit_rate

from multitext.corpus.ter import count_edits


def agrees(hypothesis, reference):
    return count_edits(hypothesis, reference) == translation_edit_rate(hypothesis, reference)[0]


def test_the_edits_are_sacrebleus_where_many_paths_and_shifts_tie():
    chance = random.Random(0)
    for _ in range(300):
        pair = [chance.choices("abcde", k=chance.randrange(12)) for _ in range(2)]
        assert agrees(*pair), pair


@pytest.mark.parametrize("added", [23, 26, 60])
def test_the_edits_are_sacrebleus_where_the_shortest_path_leaves_its_beam(added):
    short = ["a", "b", "c", "d"]
    for long in (["new"] * added + short, short + ["new"] * added):
        assert agrees(short, long)
        assert agrees(long, short)
