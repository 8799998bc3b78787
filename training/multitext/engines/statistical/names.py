"""Spell unknown names in the target's script, as the training data spells its own."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz.fuzz import ratio

from multitext.corpus.phrases.alignment import align
from multitext.engines.statistical.extraction import Aligned
from multitext.engines.statistical.features import FEATURE
from multitext.engines.statistical.model import Guess, PhraseModel
from multitext.engines.statistical.settings import PhraseSettings

SETTINGS = PhraseSettings(longest_phrase=3, translations=8, order=4, distortion_limit=0)
BEAM = 6
FEWEST, MOST = 50, 3000
LIKENESS = 45
"""A pair that a first model spells less alike than this is taken for a translation."""
LENGTHS = range(3, 25)
EDGE = "#"
WEIGHTS = {"words": 1.0, "characters": 0.0, "by stem": -20.0, "dropped": -20.0}


class Speller:
    def __init__(self, model: PhraseModel) -> None:
        self.model = model
        self.spell = lru_cache(2**14)(self._spell)

    def __reduce__(self) -> tuple[type["Speller"], tuple[PhraseModel]]:
        return Speller, (self.model,)

    def _spell(self, word: str) -> str:
        letters = _letters(word.lower()[: LENGTHS.stop])
        silent = [Guess(position, (), ["dropped"]) for position in range(len(letters))]
        return "".join(self.model.search(letters, silent, BEAM).best()).replace(EDGE, "")


def learn_speller(names: Iterable[tuple[str, str]]) -> Speller | None:
    """From pairs of words of which a fair share are one name in two scripts."""
    pairs = [pair for pair in dict.fromkeys(names) if all(len(w) in LENGTHS for w in pair)][:MOST]
    if len(pairs) < FEWEST:
        return None
    # Each half is judged by a model of the other, as a model would recite its own pairs.
    halves = pairs[::2], pairs[1::2]
    alike = [
        (source, target)
        for taught, judged in (halves, halves[::-1])
        for speller in [_learn(taught)]
        for source, target in judged
        if ratio(speller.spell(source), target) >= LIKENESS
    ]
    return _learn(alike) if len(alike) >= FEWEST else None


def _learn(names: Sequence[tuple[str, str]]) -> Speller:
    pairs = [(_letters(source), _letters(target)) for source, target in names]
    corpus = [Aligned(*pairs[index], links, 1.0, is_near=True) for index, links in align(pairs)]
    model = PhraseModel.learn(SETTINGS, corpus)
    for name, weight in WEIGHTS.items():
        model.weights[FEATURE[name]] = weight
    return Speller(model)


def _letters(word: str) -> list[str]:
    return [EDGE, *word, EDGE]
