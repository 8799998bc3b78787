"""Losses from a network's last states and its output matrix, summed over the tokens."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

LOGITS_AT_ONCE = {"cpu": 2**21, "cuda": 2**28}


def smoothed_loss(states: Tensor, output: Tensor, targets: Tensor, smoothing: float) -> Tensor:
    """Cross-entropy with label smoothing."""
    loss: Tensor = _SmoothedLoss.apply(states, output, targets, smoothing)  # type: ignore[no-untyped-call]
    return loss


def consistent_loss(
    states: Tensor, output: Tensor, targets: Tensor, smoothing: float, weight: float
) -> Tensor:
    """For a batch given twice: the mean loss, plus the two halves' disagreement (R-Drop)."""
    logits = functional.linear(states, output).float()
    loss = functional.cross_entropy(logits, targets, reduction="sum", label_smoothing=smoothing)
    first, second = logits.log_softmax(-1).chunk(2)
    divergence = ((first.exp() - second.exp()) * (first - second)).sum() / 2
    return loss / 2 + weight * divergence


class _SmoothedLoss(torch.autograd.Function):
    """Takes a few rows at a time through to their gradients, so the logits stay in the cache."""

    @staticmethod
    def forward(
        ctx: Any, states: Tensor, output: Tensor, targets: Tensor, smoothing: float
    ) -> Tensor:
        size = max(256, LOGITS_AT_ONCE[states.device.type] // len(output))
        loss = states.new_zeros((), dtype=torch.float32)
        to_states, to_output = [], torch.zeros_like(output)
        for at in range(0, len(states), size):
            rows, wanted = states[at : at + size], targets[at : at + size, None]
            logits = functional.linear(rows, output)
            slopes = logits.softmax(-1)
            normalizer = logits.amax(-1).float() - slopes.amax(-1).float().log()
            loss += normalizer.sum() - smoothing * logits.mean(-1).float().sum()
            loss -= (1 - smoothing) * logits.gather(1, wanted).float().sum()
            slopes -= smoothing / len(output)
            slopes.scatter_(1, wanted, slopes.gather(1, wanted) - (1 - smoothing))
            to_states.append(functional.linear(slopes, output.T))
            to_output += slopes.T @ rows
        ctx.save_for_backward(torch.cat(to_states), to_output)
        return loss

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        to_states, to_output = ctx.saved_tensors
        return to_states * slopes[0], to_output * slopes[0], None, None
