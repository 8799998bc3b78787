import shutil
import weakref
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from tempfile import mkdtemp
from typing import Self

import ctranslate2
import torch

from multitext.engines.interface import Engine, Run
from multitext.engines.material import Direction, Material
from multitext.engines.neural.course import teach
from multitext.engines.neural.lines import Translator
from multitext.engines.neural.vocabulary import FILE, Vocabulary
from multitext.engines.transformer.export import SERVED, export
from multitext.engines.transformer.network import Network
from multitext.engines.transformer.settings import TransformerSettings

ROWS_AT_ONCE = 160


class Transformer(Engine[TransformerSettings]):
    def __init__(self, settings: TransformerSettings, folder: Path) -> None:
        self.settings, self.folder = settings, folder
        self.vocabulary = Vocabulary((folder / FILE).read_bytes())

    @classmethod
    def train(cls, settings: TransformerSettings, material: Material, run: Run) -> Self:
        network, vocabulary = teach(partial(Network, settings), settings, material, run)
        folder = Path(mkdtemp(prefix="multitext-"))
        export(network, vocabulary, folder)
        engine = cls(settings, folder)
        weakref.finalize(engine, shutil.rmtree, folder)
        return engine

    def translate(
        self, lines: Sequence[str], direction: Direction, beam: int | None = None
    ) -> list[str]:
        search = partial(self._search, beam=beam or self.settings.beam)
        return Translator(self.settings, self.vocabulary, search)(lines, direction)

    def save(self, folder: Path) -> None:
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)

    @classmethod
    def load(cls, settings: TransformerSettings, folder: Path) -> Self:
        return cls(settings, folder)

    @cached_property
    def _served(self) -> ctranslate2.Translator:
        # The two libraries share a thread pool, which any other number would resize.
        threads = torch.get_num_threads()
        return ctranslate2.Translator(str(self.folder / SERVED), intra_threads=threads)

    def _search(self, sources: list[list[int]], limit: int, beam: int) -> list[list[int]]:
        results = self._served.translate_batch(
            [[self.vocabulary.pieces[number] for number in source] for source in sources],
            max_batch_size=max(1, ROWS_AT_ONCE // beam),
            beam_size=beam,
            length_penalty=self.settings.length_penalty,
            max_input_length=0,
            max_decoding_length=limit,
        )
        return [self.vocabulary.ids_of(each.hypotheses[0]) for each in results]
