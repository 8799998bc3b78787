"""The embeddings of added pieces and codes."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

# Both in standard deviations of the table.
NOISE = 0.3
STEP = 0.01


class NewRows(nn.Module):
    """Adds rows to a model's tables, and learns their changes apart from the tables.

    So they learn while the tables are frozen, and at a rate that fits their size: T5's
    embeddings are hundreds of times larger than its other weights.
    """

    def __init__(self, model: Any, likenesses: Sequence[list[int]], learning_rate: float) -> None:
        super().__init__()
        self._first = model.config.vocab_size
        inputs = [model.get_encoder().embed_tokens, model.get_decoder().embed_tokens]
        # One table, or two where the output's is not tied, as in mT5.
        self._tables = list(dict.fromkeys(each.weight for each in (*inputs, model.lm_head)))
        spreads = [_extend(table, likenesses) for table in self._tables]
        self._rates: list[float] = [STEP * each / learning_rate for each in spreads]
        self.changes = nn.ParameterList(torch.zeros_like(e[self._first :]) for e in self._tables)
        model.config.vocab_size += len(likenesses)
        if hasattr(model, "final_logits_bias"):
            bias = model.final_logits_bias
            model.final_logits_bias = torch.cat([bias, bias.new_zeros(1, len(likenesses))], 1)
        places = {table: at for at, table in enumerate(self._tables)}
        self._hooks = [
            each.register_forward_hook(partial(hook, places[each.weight]))
            for each, hook in (
                *((e, self._read) for e in set(inputs)),
                (model.lm_head, self._write),
            )
        ]

    @torch.no_grad()
    def merge(self) -> None:
        for at, table in enumerate(self._tables):
            table[self._first :] += self._change(at)
        for hook in self._hooks:
            hook.remove()

    def _change(self, at: int) -> Tensor:
        """Its gradient is not scaled, which would crowd out the others when they are clipped."""
        change: Tensor = self.changes[at]
        return change + (self._rates[at] - 1) * change.detach()

    def _read(self, at: int, module: nn.Module, given: tuple[Tensor], states: Tensor) -> Tensor:
        places = given[0] - self._first
        changes = nn.functional.embedding(places.clamp(min=0), self._change(at))
        scale: float = getattr(module, "embed_scale", 1.0)
        return torch.add(states, changes * (places >= 0).unsqueeze(-1), alpha=scale)

    def _write(self, at: int, module: nn.Module, given: tuple[Tensor], logits: Tensor) -> Tensor:
        logits[..., self._first :] += nn.functional.linear(given[0], self._change(at))
        return logits


@torch.no_grad()
def _extend(table: nn.Parameter, likenesses: Sequence[list[int]]) -> float:
    """A row starts near those that it is like, or else near the mean. Gives the table's spread."""
    spread, mean = torch.std_mean(table, 0)
    rows = torch.stack([table[each].mean(0) if each else mean for each in likenesses])
    table.data = torch.cat([table, rows + NOISE * spread * torch.randn_like(rows)])
    return spread.mean().item()
