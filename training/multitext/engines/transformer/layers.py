"""The blocks of a Transformer. Each reads the normalized states, and adds to them."""

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from multitext.engines.neural.dropout import Dropout
from multitext.engines.neural.packing import Packed
from multitext.engines.transformer.settings import TransformerSettings


class Attention(nn.Module):
    def __init__(self, settings: TransformerSettings) -> None:
        super().__init__()
        width, self.heads = settings.width, settings.heads
        self.norm = nn.LayerNorm(width)
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.out = nn.Linear(width, width)
        self.weight_dropout = Dropout(settings.attention_dropout)
        self.dropout = Dropout(settings.dropout)

    def memory(self, states: Tensor, rows: Packed) -> Tensor:
        """Keys and values, by sentence and position."""
        return rows.pad(self.key_value(states))

    def forward(self, normed: Tensor, rows: Packed, memory: Tensor, mask: Tensor | None) -> Tensor:
        """Without a mask, a position sees itself and those before it."""
        query, key, value = (
            each.view(*each.shape[:2], self.heads, -1).transpose(1, 2)
            for each in (rows.pad(self.query(normed)), *memory.chunk(2, -1))
        )
        mixed = self._attend(query, key, value, mask)
        result: Tensor = self.dropout(self.out(rows.unpad(mixed.transpose(1, 2))))
        return result

    def _attend(self, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None) -> Tensor:
        *_, length, width = query.shape
        if not (self.training and query.is_cpu):
            dropout = self.weight_dropout.p if self.training else 0
            is_causal = mask is None and length > 1
            return scaled_dot_product_attention(query, key, value, mask, dropout, is_causal)
        # On a CPU, PyTorch's kernel is several times slower than this in bf16 or with dropout.
        seen = torch.ones(length, length, dtype=torch.bool).tril() if mask is None else mask
        scores = torch.add(seen.to(query.dtype).log(), query @ key.mT, alpha=width**-0.5)
        weights: Tensor = self.weight_dropout(scores.softmax(-1))
        return weights @ value


class FeedForward(nn.Sequential):
    def __init__(self, settings: TransformerSettings) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(settings.width)
        self.up = nn.Linear(settings.width, settings.feed_forward)
        self.activation = nn.ReLU(inplace=True)
        self.activation_dropout = Dropout(settings.activation_dropout)
        self.down = nn.Linear(settings.feed_forward, settings.width)
        self.dropout = Dropout(settings.dropout)


class EncoderLayer(nn.Module):
    def __init__(self, settings: TransformerSettings) -> None:
        super().__init__()
        self.own, self.feed_forward = Attention(settings), FeedForward(settings)

    def forward(self, states: Tensor, rows: Packed, mask: Tensor) -> Tensor:
        normed = self.own.norm(states)
        states = states + self.own(normed, rows, self.own.memory(normed, rows), mask)
        result: Tensor = states + self.feed_forward(states)
        return result


class DecoderLayer(nn.Module):
    def __init__(self, settings: TransformerSettings) -> None:
        super().__init__()
        self.own, self.cross = Attention(settings), Attention(settings)
        self.feed_forward = FeedForward(settings)

    def forward(
        self, states: Tensor, rows: Packed, source: Tensor, mask: Tensor, past: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Also gives the memory of all positions so far, which is the next call's `past`."""
        normed = self.own.norm(states)
        memory = self.own.memory(normed, rows)
        if past.size(1):
            memory = torch.cat([past, memory], 1)
        states = states + self.own(normed, rows, memory, None)
        states = states + self.cross(self.cross.norm(states), rows, source, mask)
        return states + self.feed_forward(states), memory
