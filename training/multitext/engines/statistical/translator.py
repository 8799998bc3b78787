"""Translate text with a phrase-based model: tokens, unknown words, search and spelling."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multitext.engines.material import Direction
from multitext.engines.statistical.decoder import LONGEST_SENTENCE
from multitext.engines.statistical.model import Guess, PhraseModel, Translations
from multitext.engines.statistical.names import Speller
from multitext.engines.statistical.ngrams import Floats
from multitext.engines.statistical.tokens import Tokenizer, Writer, key_of, keys_of

RARE = 4
"""A word with fewer translations than this was hardly seen, so other ways are tried too."""


@dataclass
class Translator:
    direction: Direction
    model: PhraseModel
    speller: Speller | None
    writer: Writer
    dictionary: dict[str, list[str]]
    """For single words that the phrase table lacks."""

    def translate(self, line: str, beam: int | None = None) -> str:
        return self._write([token for part in self._search(line, beam) for token in part.best()])

    def candidates(self, line: str, samples: int, seed: Sequence[int]) -> dict[str, Floats]:
        """The best translation and then a sample of others, each with its features."""
        random = np.random.default_rng(seed)
        parts = [(each, each.lattice.paths(samples, random)) for each in self._search(line, None)]
        features = sum(each.lattice.features(paths) for each, paths in parts)
        found: dict[str, Floats] = {}
        for row, values in enumerate(np.asarray(features)):
            tokens = [token for each, paths in parts for token in each.tokens(paths[row])]
            found.setdefault(self._write(tokens), values)
        return found

    def _write(self, tokens: Sequence[str]) -> str:
        return self.writer.write(tokens, remove_repeats=self.model.settings.remove_repeats)

    def _search(self, line: str, beam: int | None) -> Iterator[Translations]:
        for part in _parts(self._tokenizer(line) or ["."]):
            guesses = [guess for each in enumerate(part) for guess in self._guesses(*each)]
            yield self.model.search(keys_of(part), guesses, beam or self.model.settings.beam)

    def _guesses(self, position: int, token: str) -> Iterator[Guess]:
        key = key_of(token)
        seen = len(self.model.phrases.rows_of([key]))
        if not token[0].isalpha():
            if not seen:
                yield Guess(position, [token], [])
            return
        if not seen and key in self.dictionary:
            yield Guess(position, self.dictionary[key], [])
        elif seen < RARE:
            name = ["name"] * (position > 0 and token[0].isupper())
            yield Guess(position, [token], ["copied", *name])
            if self.speller and (spelt := self.speller.spell(key)):
                yield Guess(position, [spelt], ["transliterated", *name])
        yield Guess(position, [], ["dropped"])

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer(self.direction.source)


def _parts(tokens: Sequence[str]) -> Iterator[Sequence[str]]:
    """Cut what is too long for the decoder, after punctuation if there is any."""
    start = 0
    while len(tokens) - start > LONGEST_SENTENCE:
        stops = range(start + LONGEST_SENTENCE, start + LONGEST_SENTENCE // 3, -1)
        stop = next((each for each in stops if not tokens[each - 1][0].isalnum()), stops[0])
        yield tokens[start:stop]
        start = stop
    yield tokens[start:]
