"""Dropout that is cheap on a CPU, where drawing a number for each value rivals the products."""

from functools import lru_cache

import torch
from torch import Tensor, nn

OFFSETS = 2**20


class Dropout(nn.Dropout):
    """On a CPU, each mask is a stretch of one long mask, from a random offset."""

    def forward(self, input: Tensor) -> Tensor:
        if not (self.training and self.p and input.is_cpu):
            return super().forward(input)
        count, offset = input.numel(), int(torch.randint(OFFSETS, ()))
        mask = _long_mask(max(OFFSETS, 1 << count.bit_length()), self.p, input.dtype)
        return input * mask[offset : offset + count].view(input.shape)


@lru_cache(maxsize=16)
def _long_mask(length: int, share: float, dtype: torch.dtype) -> Tensor:
    draws = torch.rand(OFFSETS + length, generator=torch.Generator().manual_seed(0))
    return ((draws >= share) / (1 - share)).to(dtype)
