from hypothesis import given
from hypothesis import strategies as st

from multitext.datasets.versions.matching import in_place, match

RIVER, MARKET = "The river rises in the hills.", "We went to the market on Monday."
RAIN, SCHOOL = "It has not rained since June.", "Her school has four hundred pupils."


def matched(old, new):
    """For each new line, its old index or None."""

    def texts_of(lines):
        return lambda wanted: {line: lines[line] for line in wanted}

    prints = ([list(map(hash, lines))] for lines in (old, new))
    pairs = match(*prints, texts_of(old), texts_of(new))
    return [pairs.get(line) for line in range(len(new))]


def test_an_inserted_line_shifts_no_other_onto_its_neighbour():
    assert matched([RIVER, MARKET], [RAIN, RIVER, MARKET]) == [None, 0, 1]


def test_an_edited_line_is_found_beside_a_new_one():
    assert matched([RIVER, MARKET], [RIVER, RAIN, MARKET.replace("Mon", "Tues")]) == [0, None, 1]


def test_a_rewritten_line_is_known_by_its_place():
    assert matched([RIVER, MARKET, RAIN], [RIVER, SCHOOL, RAIN]) == [0, 1, 2]


def test_a_repeated_line_stays_with_its_neighbours():
    assert matched(["Yes.", RIVER, "Yes.", MARKET], [RIVER, "Yes.", MARKET]) == [1, 2, 3]


def test_only_the_line_that_jumped_has_moved():
    assert in_place({0: 3, 1: 0, 2: 1, 3: 2}) == [1, 2, 3]


LINES = st.lists(st.sampled_from([RIVER, MARKET, RAIN, SCHOOL, "Yes.", "Yes!", ""]), max_size=12)


@given(LINES, LINES)
def test_no_line_is_paired_twice_and_equal_lines_always_find_each_other(old, new):
    pairs = {line: at for line, at in enumerate(matched(old, new)) if at is not None}
    assert len(set(pairs.values())) == len(pairs)
    equal = sum(new[line] == old[at] for line, at in pairs.items())
    assert equal == sum(min(old.count(text), new.count(text)) for text in set(new))
