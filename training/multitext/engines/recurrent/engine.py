from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch

from multitext.engines.interface import Run
from multitext.engines.material import Material
from multitext.engines.neural.batches import Batch
from multitext.engines.neural.course import teach
from multitext.engines.neural.engine import NeuralEngine
from multitext.engines.neural.search import beam_search
from multitext.engines.neural.vocabulary import FILE, Vocabulary
from multitext.engines.neural.weights import WEIGHTS, load_weights, weights_of
from multitext.engines.recurrent.network import Network
from multitext.engines.recurrent.settings import RecurrentSettings


@dataclass(eq=False)
class Recurrent(NeuralEngine[RecurrentSettings]):
    network: Network

    @classmethod
    def train(cls, settings: RecurrentSettings, material: Material, run: Run) -> Self:
        network, vocabulary = teach(Network, settings, material, run)
        return cls(settings, vocabulary, network.cpu())

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(self.vocabulary.model)
        (folder / WEIGHTS).write_bytes(weights_of(self.network))

    @classmethod
    def load(cls, settings: RecurrentSettings, folder: Path) -> Self:
        vocabulary = Vocabulary((folder / FILE).read_bytes())
        network = Network(settings, len(vocabulary.pieces))
        load_weights(network, folder / WEIGHTS)
        return cls(settings, vocabulary, network.eval())

    def _search(self, sources: list[list[int]], limit: int, beam: int) -> list[list[int]]:
        # The first position must offer twice the beam.
        beam = min(beam, (len(self.vocabulary.pieces) - 1) // 2)
        return beam_search(self.network, sources, limit, beam, self.settings.length_penalty)

    @torch.no_grad()
    def _log_chances(self, batch: Batch) -> list[float]:
        return self.network.log_chances(batch).tolist()
