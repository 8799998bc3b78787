"""A phrase-based model over tokens of any kind: words, or the letters of names."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from multitext.corpus.phrases.stems import stem_of, stems_of
from multitext.engines.statistical.decoder import Lattice, Options, Search
from multitext.engines.statistical.extraction import (
    EXTRA_TARGET_WORDS,
    ORIENTATION_PRIOR,
    Aligned,
    score_phrases,
)
from multitext.engines.statistical.features import FEATURE, OF_A_PAIR, default_weights
from multitext.engines.statistical.ngrams import UNKNOWN, Floats, Ids, LanguageModels
from multitext.engines.statistical.settings import PhraseSettings
from multitext.engines.statistical.table import PhraseTable, padded
from multitext.engines.statistical.tokens import key_of

LONGEST_BY_STEM = 1


class Guess(NamedTuple):
    """A translation of one word that is not from the phrase table."""

    position: int
    tokens: Sequence[str]
    features: Sequence[str]


@dataclass(frozen=True)
class Translations:
    lattice: Lattice
    spell: Callable[[int], Sequence[str]]

    def tokens(self, path: Ids) -> list[str]:
        return list(chain.from_iterable(map(self.spell, self.lattice.choices(path))))

    def best(self) -> list[str]:
        return self.tokens(self.lattice.paths()[0])


@dataclass
class PhraseModel:
    settings: PhraseSettings
    words: list[str]
    """By id."""
    phrases: PhraseTable
    stems: PhraseTable
    language: LanguageModels
    weights: Floats

    @classmethod
    def learn(
        cls, settings: PhraseSettings, corpus: Sequence[Aligned], mono: Iterable[Sequence[str]] = ()
    ) -> "PhraseModel":
        texts = [*(each.target for each in corpus), *mono]
        words = [*[""] * (UNKNOWN + 1), *dict.fromkeys(chain.from_iterable(texts))]
        ids = {word: number for number, word in enumerate(words)}
        general = [[ids[word] for word in text] for text in texts]
        near = [text for text, each in zip(general, corpus, strict=False) if each.is_near]
        longest, most = settings.longest_phrase, settings.translations
        width = longest + EXTRA_TARGET_WORDS
        return cls(
            settings,
            words,
            PhraseTable.of(score_phrases(corpus, longest, most), ids, width),
            PhraseTable.of(score_phrases(corpus, LONGEST_BY_STEM, most, stem_of), ids, width),
            LanguageModels.learn([general, near or general], settings.order, len(words)),
            default_weights(),
        )

    def search(self, keys: Sequence[str], guesses: Sequence[Guess], beam: int) -> Translations:
        """There must be a guess for each word that the table does not have by itself."""
        parts = [
            self._look_up(self.phrases, keys, self.settings.longest_phrase),
            self._look_up(self.stems, stems_of(keys), LONGEST_BY_STEM, "by stem"),
            self._guessed(guesses),
        ]
        options = Options(
            *map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True))
        )
        options.features[:, FEATURE["phrases"]] = 1
        options.features[:, FEATURE["words"]] = (options.targets > 0).sum(1)
        known = len(options.starts) - len(guesses)

        def spell(option: int) -> Sequence[str]:
            if option >= known:
                return guesses[option - known].tokens
            return [self.words[word] for word in options.targets[option].tolist() if word]

        order, limit = self.settings.order, self.settings.distortion_limit
        lattice = Search(options, self.language, order, self.weights, limit).run(beam)
        return Translations(lattice, lru_cache(None)(spell))

    def _look_up(
        self, table: PhraseTable, keys: Sequence[str], longest: int, *marks: str
    ) -> Options:
        found = [
            (start, stop, row)
            for start in range(len(keys))
            for stop in range(start + 1, min(start + longest, len(keys)) + 1)
            for row in table.rows_of(keys[start:stop])
        ]
        starts, stops, rows = np.array(found, np.int64).reshape(-1, 3).T
        features = np.zeros((len(rows), len(FEATURE)), np.float32)
        features[:, OF_A_PAIR] = table.features[rows]
        features[:, [FEATURE[mark] for mark in marks]] = 1
        features[:, FEATURE["characters"]] = self._lengths[table.targets[rows]].sum(1)
        targets = table.targets[rows].astype(np.int64)
        return Options(starts, stops, targets, features, table.orientations[rows])

    def _guessed(self, guesses: Sequence[Guess]) -> Options:
        starts = np.array([guess.position for guess in guesses], np.int64)
        features = np.zeros((len(guesses), len(FEATURE)), np.float32)
        for row, guess in zip(features, guesses, strict=True):
            row[[FEATURE[name] for name in guess.features]] = 1
            row[FEATURE["characters"]] = sum(map(len, guess.tokens))
        width = self.phrases.targets.shape[1]
        ids = [[self._ids.get(key_of(t), UNKNOWN) for t in g.tokens[:width]] for g in guesses]
        usual = np.log(ORIENTATION_PRIOR / ORIENTATION_PRIOR.sum(), dtype=np.float32)
        return Options(
            starts, starts + 1, padded(ids, width), features, np.tile(usual, (len(ids), 1))
        )

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def _lengths(self) -> Ids:
        return np.array(list(map(len, self.words)))
