import shutil
import weakref
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Self

import ctranslate2
import torch

from multitext.engines.interface import Run
from multitext.engines.material import Material
from multitext.engines.neural.batches import Batch
from multitext.engines.neural.course import teach
from multitext.engines.neural.engine import NeuralEngine
from multitext.engines.neural.vocabulary import FILE, Vocabulary
from multitext.engines.transformer.export import SERVED, export
from multitext.engines.transformer.network import Network
from multitext.engines.transformer.settings import TransformerSettings

ROWS_AT_ONCE = 160


class Transformer(NeuralEngine[TransformerSettings]):
    def __init__(self, settings: TransformerSettings, folder: Path) -> None:
        super().__init__(settings, Vocabulary((folder / FILE).read_bytes()))
        self.folder = folder

    @classmethod
    def train(cls, settings: TransformerSettings, material: Material, run: Run) -> Self:
        network, vocabulary = teach(Network, settings, material, run)
        folder = Path(mkdtemp(prefix="multitext-"))
        export(network, vocabulary, folder)
        engine = cls(settings, folder)
        weakref.finalize(engine, shutil.rmtree, folder)
        return engine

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
            list(map(self.vocabulary.pieces_of, sources)),
            max_batch_size=max(1, ROWS_AT_ONCE // beam),
            beam_size=beam,
            length_penalty=self.settings.length_penalty,
            max_input_length=0,
            max_decoding_length=limit,
        )
        return [self.vocabulary.ids_of(each.hypotheses[0]) for each in results]

    def _log_chances(self, batch: Batch) -> list[float]:
        results = self._served.score_batch(
            [self.vocabulary.pieces_of(each.source) for each in batch],
            # CTranslate2 adds the end.
            [self.vocabulary.pieces_of(each.target[:-1]) for each in batch],
            max_input_length=0,
        )
        return [sum(each.log_probs) for each in results]
