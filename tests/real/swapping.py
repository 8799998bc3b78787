"""Spoil NLLB-Seed by giving some segments another one's translation."""

from random import Random

from multitext.engines.material import Direction
from tests.real.files import lines_of

NKO = Direction("eng_Latn", "nqo_Nkoo")
SHARE = 0.05


def swapped(corpora, direction, seed, count=None):
    """The pairs, and the places of those whose targets have changed hands."""
    sources, targets = (lines_of(corpora / "nllb-seed" / each)[:count] for each in direction)
    moved = Random(seed).sample(range(len(targets)), round(SHARE * len(targets)))
    taken = dict(zip(moved, [*moved[1:], moved[0]], strict=True))
    return [(source, targets[taken.get(n, n)]) for n, source in enumerate(sources)], set(moved)


def found_in_worst_tenth(misfits, moved):
    ranked = sorted(range(len(misfits)), key=misfits.__getitem__, reverse=True)
    return len(moved.intersection(ranked[: len(ranked) // 10])) / len(moved)
