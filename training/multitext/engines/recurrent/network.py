"""The Santali paper's sequence-to-sequence model: embedding, attention, combination, GRU, output.

There, attention asks with the state that it has just fed. Here a GRU of its own asks, so that
attention takes all positions at once.
"""

import math

import torch
from torch import Tensor, nn

from multitext.engines.neural.batches import Batch
from multitext.engines.neural.dropout import Dropout
from multitext.engines.neural.losses import smoothed_loss
from multitext.engines.neural.packing import Packed
from multitext.engines.neural.search import Searchable, State
from multitext.engines.neural.vocabulary import START
from multitext.engines.neural.weights import as_computed, embed, embeddings
from multitext.engines.recurrent.layers import Gru, Steps
from multitext.engines.recurrent.settings import RecurrentSettings


class EncoderLayer(nn.Module):
    def __init__(self, settings: RecurrentSettings) -> None:
        super().__init__()
        width = settings.width // 2 if settings.bidirectional else settings.width
        self.forwards = Gru(settings.width, width)
        self.backwards = Gru(settings.width, width) if settings.bidirectional else None

    def forward(self, inputs: Tensor, steps: Steps) -> Tensor:
        states = [self.forwards.read(inputs, steps.sizes)]
        if self.backwards:
            read = self.backwards.read(inputs.index_select(0, steps.mirror), steps.sizes)
            states.append(read.index_select(0, steps.mirror))
        return torch.cat(states, 1)


class Network(Searchable):
    def __init__(self, settings: RecurrentSettings, pieces: int) -> None:
        super().__init__()
        self.settings, width = settings, settings.width
        self.source, self.target, self.output = embeddings(settings, pieces, width)
        self.dropout = Dropout(settings.dropout)
        self.encoder = nn.ModuleList(EncoderLayer(settings) for _ in range(settings.encoder_layers))
        self.bridge = nn.Linear(width, width)
        self.asking, self.writing = Gru(width, width), Gru(width, width)
        self.query, self.combine = nn.Linear(width, width), nn.Linear(2 * width, width)
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)

    def forward(self, batch: Batch) -> Tensor:
        states, wanted, _ = self._follow(batch)
        return smoothed_loss(states, self.output, wanted, self.settings.label_smoothing)

    def log_chances(self, batch: Batch) -> Tensor:
        """Of each target, given its source."""
        states, wanted, rows = self._follow(batch)
        losses = nn.functional.cross_entropy(states @ self.output.T, wanted, reduction="none")
        return -rows.pad(losses[:, None]).sum((1, 2))

    def start(self, sources: list[list[int]]) -> State:
        """The source's mask and states, then the state of each of the decoder's GRUs."""
        steps = Steps.of(sources, self.source.device)
        states = self._embed(steps.rows.pieces, self.source)
        for layer in self.encoder:
            states = states + self.dropout(layer(states, steps))
        memory, mask = steps.rows.pad(self.encoder_norm(states)), steps.rows.mask[:, 0]
        first = self.bridge(memory.sum(1) / mask.sum(2)).tanh()
        return [mask, memory, first, first]

    def advance(self, state: State, pieces: Tensor, position: int) -> tuple[Tensor, State]:
        rows = Packed(pieces, torch.full_like(pieces, position), len(pieces), longest=1)
        states, state = self._decode(rows, [len(pieces)], state)
        return nn.functional.linear(states, self.output), state

    def _follow(self, batch: Batch) -> tuple[Tensor, Tensor, Packed]:
        """The decoder's states along the targets, and the piece that each should predict."""
        mask, memory, *firsts = self.start([each.source for each in batch])
        steps = Steps.of([[START, *each.target[:-1]] for each in batch], memory.device)
        wanted = Steps.of([each.target for each in batch], memory.device).rows.pieces
        state = [mask, memory, *(each[steps.order] for each in firsts)]
        return self._decode(steps.rows, steps.sizes, state)[0], wanted, steps.rows

    def _decode(self, rows: Packed, sizes: list[int], state: State) -> tuple[Tensor, State]:
        mask, memory, asked, written = state
        asked = self.asking.read(self._embed(rows.pieces, self.target), sizes, asked)
        scores = rows.pad(self.query(asked)) @ memory.mT / math.sqrt(self.settings.width)
        context = rows.unpad(scores.masked_fill(~mask, -math.inf).softmax(-1) @ memory)
        combined = self.dropout(self.combine(torch.cat([asked, context], 1)))
        written = self.writing.read(combined, sizes, written)
        return self.decoder_norm(combined + self.dropout(written)), [mask, memory, asked, written]

    def _embed(self, pieces: Tensor, table: Tensor) -> Tensor:
        dropped: Tensor = self.dropout(as_computed(embed(pieces, table)))
        return dropped
