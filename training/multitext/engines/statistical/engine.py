"""The phrase-based system."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import msgspec

from multitext.engines.interface import Engine, Run
from multitext.engines.material import Direction, Material, Pair
from multitext.engines.statistical.fit import Fit, load_fit, misfits_by, save_fit
from multitext.engines.statistical.learning import learn
from multitext.engines.statistical.names import Speller
from multitext.engines.statistical.settings import PhraseSettings
from multitext.engines.statistical.storage import load_model, save_model
from multitext.engines.statistical.tokens import Writer
from multitext.engines.statistical.translator import Translator
from multitext.engines.statistical.tuning import tune
from multitext.engines.statistical.workers import map_with

Habits = tuple[Direction, Writer, dict[str, list[str]]]


@dataclass
class PhraseBased(Engine[PhraseSettings]):
    translator: Translator
    fit: Fit | None

    @classmethod
    def train(cls, settings: PhraseSettings, material: Material, run: Run) -> Self:
        translator, fit = learn(settings, material, run)
        tune(translator, [pair for each in material.dev for pair in each.pairs], run)
        return cls(translator, fit)

    def translate(
        self, lines: Sequence[str], direction: Direction, beam: int | None = None
    ) -> list[str]:
        return map_with(self.translator, partial(Translator.translate, beam=beam), lines)

    def misfits(self, pairs: Sequence[Pair], direction: Direction) -> list[float]:
        return misfits_by(self.fit, pairs, direction)

    def save(self, folder: Path) -> None:
        save_fit(self.fit, folder)
        translator = self.translator
        habits: Habits = translator.direction, translator.writer, translator.dictionary
        (folder / "habits.json").write_bytes(msgspec.json.encode(habits))
        save_model(translator.model, folder / "words")
        if translator.speller:
            save_model(translator.speller.model, folder / "names")

    @classmethod
    def load(cls, settings: PhraseSettings, folder: Path) -> Self:
        habits = (folder / "habits.json").read_bytes()
        direction, writer, dictionary = msgspec.json.decode(habits, type=Habits)
        speller = Speller(load_model(folder / "names")) if (folder / "names").exists() else None
        model = load_model(folder / "words")
        return cls(Translator(direction, model, speller, writer, dictionary), load_fit(folder))
