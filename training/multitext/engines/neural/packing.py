"""Sentences laid end to end, so that only attention ever sees padding."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
import torch
from torch import Tensor


@dataclass(frozen=True)
class Packed:
    pieces: Tensor
    positions: Tensor
    sentences: int
    longest: int
    slots: Tensor | None = None
    """Each piece's place in the padded grid, unless the grid is full."""

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]], device: torch.device) -> Self:
        lengths = np.array([len(row) for row in rows])
        longest = int(lengths.max())
        slots = np.flatnonzero(np.arange(longest) < lengths[:, None])
        table = np.stack([np.fromiter(chain(*rows), np.int64), slots % longest, slots])
        pieces, positions, places = torch.from_numpy(table).to(device, non_blocking=True)
        is_full = lengths.min() == longest
        return cls(pieces, positions, len(rows), longest, None if is_full else places)

    @property
    def mask(self) -> Tensor:
        """What attention may look at, by sentence, head, query and key."""
        return self.pad(torch.ones_like(self.pieces[:, None])).view(self.sentences, 1, 1, -1) > 0

    def pad(self, values: Tensor) -> Tensor:
        if self.slots is not None:
            grid = values.new_zeros(self.sentences * self.longest, values.size(1))
            values = grid.index_copy_(0, self.slots, values)
        return values.view(self.sentences, self.longest, -1)

    def unpad(self, grid: Tensor) -> Tensor:
        values = grid.reshape(self.sentences * self.longest, -1)
        return values if self.slots is None else values.index_select(0, self.slots)
