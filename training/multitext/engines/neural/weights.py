"""A network's embeddings, and its weights in a file."""

import math
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn

from multitext.engines.neural.settings import NetworkSettings

WEIGHTS = "weights.safetensors"


def embeddings(settings: NetworkSettings, pieces: int, width: int) -> list[nn.Parameter]:
    """For the source, the target and the output."""
    count = 1 if settings.share_embeddings else 3
    tables = [nn.Parameter(torch.randn(pieces, width) / math.sqrt(width)) for _ in range(count)]
    return tables * (3 // count)


def embed(pieces: Tensor, table: Tensor) -> Tensor:
    return nn.functional.embedding(pieces, table) * math.sqrt(table.size(1))


def as_computed(states: Tensor) -> Tensor:
    """Autocast alone would convert at every block, which costs a CPU dearly."""
    return states.bfloat16() if torch.is_autocast_enabled("cpu") else states


def weights_of(network: nn.Module) -> bytes:
    return save(dict(network.named_parameters()))


def load_weights(network: nn.Module, path: Path) -> None:
    """Where the vocabulary has grown, the new pieces keep the rows that they have."""
    saved = load_file(path)
    for name, weight in network.named_parameters():
        weight.detach()[: len(saved[name])] = saved[name]
