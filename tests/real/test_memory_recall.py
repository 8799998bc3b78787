"""On real text, a lookup finds at least 98% of what a full scan finds."""

from random import Random

import pytest

from multitext.datasets.actions import import_dataset
from multitext.memory.queries import matches_for
from multitext.organizations.permissions import OPERATOR
from tests.campaign import table
from tests.near_copies import FullScan, near_copies
from tests.real.files import lines_of

SEED, DICTIONARY = "nllb-seed/", "nicolingua/baba_mamadi_diane_parallel_001."


@pytest.mark.parametrize(
    ("prefix", "source", "target"),
    [
        (SEED, "eng_Latn", "nqo_Nkoo"),
        (SEED, "nqo_Nkoo", "eng_Latn"),
        (DICTIONARY, "nqo_Nkoo", "fra_Latn"),
    ],
)
def test_changed_texts_find_what_a_full_scan_finds(prefix, source, target, corpora, in_scope):
    columns = {code: lines_of(corpora / f"{prefix}{code}") for code in (source, target)}
    import_dataset(OPERATOR, "corpus", table(**columns))
    pairs = [pair for pair in zip(*columns.values(), strict=True) if all(map(str.strip, pair))]
    queries = near_copies([text for text, _ in pairs], 400, Random(1))

    found = [[match.source for match in each] for each in matches_for(source, target, queries, 100)]

    assert FullScan(pairs).recall(queries, found, 100) >= 0.98
