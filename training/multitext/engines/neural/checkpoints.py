"""The whole state of a training run, as safetensors files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

STATE = "state.safetensors"


class Progress(msgspec.Struct):
    step: int = 0
    epoch: int = 0
    batch: int = 0
    """How many of this epoch's batches are used up."""
    best: list[tuple[float, int]] = []
    """The scores and steps of the kept weights, the best first."""
    scores_since_best: int = 0


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Write beside the path and then move, so that a killed process leaves no half of a file.

    Unlike `disk.whole_file`, it always drafts under one name, so kills pile up no gigabytes.
    """
    unfinished = path.with_name("unfinished")
    yield unfinished
    unfinished.replace(path)


class Checkpoints:
    """Frozen weights are left out: they are the same whenever the network is built."""

    def __init__(self, folder: Path, network: nn.Module, optimizer: torch.optim.Optimizer) -> None:
        self._folder, self._optimizer = folder, optimizer
        self._weights = {n: p.detach() for n, p in network.named_parameters() if p.requires_grad}

    def save(self, progress: Progress) -> None:
        kept = {self._path(step) for _, step in progress.best}
        if self._path(progress.step) in kept:
            with whole(self._path(progress.step)) as path:
                save_file(self._weights, path)
        moments = {
            f"{number}/{name}": tensor
            for number, state in self._optimizer.state_dict()["state"].items()
            for name, tensor in state.items()
        }
        metadata = {"progress": msgspec.json.encode(progress).decode()}
        with whole(self._folder / STATE) as path:
            save_file(self._weights | moments, path, metadata)
        for path in set(self._folder.glob("step-*.safetensors")) - kept:
            path.unlink()

    def restore(self) -> Progress:
        if not (path := self._folder / STATE).exists():
            return Progress()
        state: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in load_file(path).items():
            if key in self._weights:
                self._weights[key].copy_(tensor)
            else:
                number, name = key.split("/")
                state[int(number)][name] = tensor.clone()
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": state})
        with safe_open(path, "pt") as file:
            return msgspec.json.decode(file.metadata()["progress"], type=Progress)

    def load_average(self, steps: Sequence[int]) -> None:
        for weight in self._weights.values():
            weight.zero_()
        for step in steps:
            for name, tensor in load_file(self._path(step)).items():
                self._weights[name].add_(tensor.to(self._weights[name].device) / len(steps))

    def _path(self, step: int) -> Path:
        return self._folder / f"step-{step}.safetensors"
