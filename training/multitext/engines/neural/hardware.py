"""The device that a process trains on, and the other processes that `torchrun` started."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

import torch
from torch import distributed

from multitext.errors import RefusalError
from multitext.languages.wording import worded

# The others wait while the first process scores or back-translates.
LONGEST_WAIT = timedelta(hours=6)


@dataclass(frozen=True)
class Team:
    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """Only the first process scores, reports and writes."""
        return self.rank == 0

    @property
    def has_bf16(self) -> bool:
        """Where it is only emulated, it is several times slower than fp32."""
        if self.device.type == "cuda":
            return bool(torch.cuda.is_bf16_supported(including_emulation=False))
        return torch.cpu._is_avx512_bf16_supported()

    def total(self, value: float) -> float:
        """The sum over all processes, each of which waits here for the others."""
        shared = torch.tensor(value, dtype=torch.float64)
        if self.size > 1:
            distributed.all_reduce(shared)
        return shared.item()

    def wait(self) -> None:
        self.total(0)


@contextmanager
def join_team() -> Iterator[Team]:
    device, backend = torch.device("cpu"), "gloo"
    if torch.cuda.is_available():
        device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))
        backend = "cpu:gloo,cuda:nccl"
        torch.cuda.set_device(device)
        # cuDNN plans attention anew for each shape, and our batches are of every shape.
        torch.backends.cuda.enable_cudnn_sdp(False)
    if not distributed.is_torchelastic_launched():
        yield Team(device)
        return
    distributed.init_process_group(backend, timeout=LONGEST_WAIT)
    try:
        yield Team(device, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()


@contextmanager
def refusing_without_memory() -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # The CPU's allocator has no error class of its own.
        is_memory = isinstance(error, MemoryError | torch.OutOfMemoryError)
        if not is_memory and "DefaultCPUAllocator" not in str(error):
            raise
        raise RefusalError(
            worded(
                "Training ran out of memory. Halve the recipe's batch_tokens and double its "
                "accumulation, or choose a smaller model."
            )
        ) from error
