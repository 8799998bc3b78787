"""The baseline: each word is replaced by its entry in a dictionary, and the order is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import msgspec

from multitext.corpus.phrases.sampling import sample_pairs
from multitext.corpus.phrases.suggestions import LONGEST_SOURCE
from multitext.corpus.phrases.translations import learn_translations
from multitext.engines.interface import Engine, Report, Run
from multitext.engines.material import Direction, Material, Pair
from multitext.engines.statistical.fit import Fit, load_fit, misfits_by, save_fit
from multitext.engines.statistical.learning import entries_of
from multitext.engines.statistical.settings import WordSettings
from multitext.engines.statistical.tokens import Tokenizer, Writer, keys_of
from multitext.languages.wording import worded_plural

Entries = dict[str, list[str]]


@dataclass
class WordByWord(Engine[WordSettings]):
    settings: WordSettings
    entries: Entries
    writer: Writer
    fit: Fit | None

    @classmethod
    def train(cls, settings: WordSettings, material: Material, run: Run) -> Self:
        """The word lists come first. What they lack is learned as the workspace's hints are."""
        [direction] = material.directions
        of_source, of_target = map(Tokenizer, direction)
        pairs = [pair for each in material.train for pair in each.pairs]
        run.report(
            Report(
                worded_plural(
                    "Aligning the words of {count} pair.",
                    "Aligning the words of {count} pairs.",
                    len(pairs),
                ),
                0.1,
            )
        )
        learned = learn_translations(sample_pairs(pairs))
        entries = {key: of_target(best) for key, (best, *_) in learned.items() if " " not in key}
        # The commonest words, such as `the`, get no hint, and are better left out than copied.
        seen = {key for source, _ in pairs for key in keys_of(of_source(source))}
        silent: Entries = {key: [] for key in sorted(seen) if key[0].isalpha()}
        dev = (line for each in material.dev for line in each.targets)
        writer = Writer.learn(of_target, (target for _, target in pairs), dev)
        entries = silent | entries | entries_of(material.dictionaries)
        return cls(settings, entries, writer, Fit.learn(pairs, direction))

    def translate(
        self, lines: Sequence[str], direction: Direction, beam: int | None = None
    ) -> list[str]:
        of_source, of_target = map(Tokenizer, direction)
        outputs = (of_target(" ".join(self._replace(of_source(line)))) for line in lines)
        return [self.writer.write(o, remove_repeats=self.settings.remove_repeats) for o in outputs]

    def _replace(self, tokens: Sequence[str]) -> Iterator[str]:
        """The longest entry wins, and a word without one stays."""
        keys, start = keys_of(tokens), 0
        while start < len(keys):
            stops = range(min(start + LONGEST_SOURCE, len(keys)), start, -1)
            stop = next((s for s in stops if " ".join(keys[start:s]) in self.entries), start + 1)
            yield from self.entries.get(" ".join(keys[start:stop]), tokens[start:stop])
            start = stop

    def misfits(self, pairs: Sequence[Pair], direction: Direction) -> list[float]:
        return misfits_by(self.fit, pairs, direction)

    def save(self, folder: Path) -> None:
        save_fit(self.fit, folder)
        (folder / "dictionary.json").write_bytes(msgspec.json.encode((self.entries, self.writer)))

    @classmethod
    def load(cls, settings: WordSettings, folder: Path) -> Self:
        saved = (folder / "dictionary.json").read_bytes()
        entries, writer = msgspec.json.decode(saved, type=tuple[Entries, Writer])
        return cls(settings, entries, writer, load_fit(folder))
