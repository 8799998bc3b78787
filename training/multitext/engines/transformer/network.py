"""The encoder-decoder of Vaswani et al. (2017), with normalization before each block."""

from typing import cast

import torch
from torch import Tensor, nn

from multitext.engines.neural.batches import Batch
from multitext.engines.neural.dropout import Dropout
from multitext.engines.neural.losses import consistent_loss, smoothed_loss
from multitext.engines.neural.packing import Packed
from multitext.engines.neural.search import Searchable, State
from multitext.engines.neural.vocabulary import START
from multitext.engines.neural.weights import as_computed, embed, embeddings
from multitext.engines.transformer.layers import DecoderLayer, EncoderLayer
from multitext.engines.transformer.settings import TransformerSettings

ROOM_FOR_TAGS = 8


def sinusoids(count: int, width: int) -> Tensor:
    angles = torch.arange(count)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    return torch.cat([angles.sin(), angles.cos()], 1)


class Network(Searchable):
    def __init__(self, settings: TransformerSettings, pieces: int) -> None:
        super().__init__()
        self.settings, width = settings, settings.width
        self.source, self.target, self.output = embeddings(settings, pieces, width)
        self.positions = nn.Buffer(
            sinusoids(settings.max_length + ROOM_FOR_TAGS, width), persistent=False
        )
        self.dropout = Dropout(settings.dropout)
        self.encoder = nn.ModuleList(EncoderLayer(settings) for _ in range(settings.encoder_layers))
        self.decoder = nn.ModuleList(DecoderLayer(settings) for _ in range(settings.decoder_layers))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        for module in self.modules():
            if isinstance(module, nn.Linear):
                nn.init.xavier_uniform_(module.weight)
                nn.init.zeros_(module.bias)

    def forward(self, batch: Batch) -> Tensor:
        settings = self.settings
        sources, targets = zip(*batch * (2 if settings.consistency else 1), strict=True)
        wanted = Packed.of(targets, self.output.device).pieces
        rows = Packed.of([[START, *each[:-1]] for each in targets], self.output.device)
        states, _ = self._decode(rows, self.start(list(sources)))
        given = (states, self.output, wanted, settings.label_smoothing)
        if settings.consistency:
            return consistent_loss(*given, settings.consistency)
        return smoothed_loss(*given)

    def start(self, sources: list[list[int]]) -> State:
        """The source's mask, then each decoder layer's memory of the source and of its past."""
        rows = Packed.of(sources, self.source.device)
        states, mask = self._embed(rows, self.source), rows.mask
        for layer in self.encoder:
            states = layer(states, rows, mask)
        states, state = self.encoder_norm(states), [mask]
        for layer in self.decoder:
            memory = cast("DecoderLayer", layer).cross.memory(states, rows)
            state += [memory, memory[:, :0]]
        return state

    def advance(self, state: State, pieces: Tensor, position: int) -> tuple[Tensor, State]:
        rows = Packed(pieces, torch.full_like(pieces, position), len(pieces), longest=1)
        states, state = self._decode(rows, state)
        return nn.functional.linear(states, self.output), state

    def _decode(self, rows: Packed, state: State) -> tuple[Tensor, State]:
        states, mask, following = self._embed(rows, self.target), state[0], state[:1]
        for layer, source, past in zip(self.decoder, state[1::2], state[2::2], strict=True):
            states, memory = layer(states, rows, source, mask, past)
            following += [source, memory]
        return self.decoder_norm(states), following

    def _embed(self, rows: Packed, table: Tensor) -> Tensor:
        states = embed(rows.pieces, table) + self.positions[rows.positions]
        dropped: Tensor = self.dropout(as_computed(states))
        return dropped
