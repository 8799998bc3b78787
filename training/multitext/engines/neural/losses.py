"""Losses from a network's last states and its output matrix, summed over the tokens."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

LOGITS_AT_ONCE = {"cpu": 2**22, "cuda": 2**28}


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
        device = states.device.type
        size = max(256, LOGITS_AT_ONCE[device] // len(output))
        is_cast = torch.is_autocast_enabled(device)
        matrix = output.to(torch.get_autocast_dtype(device)) if is_cast else output
        # The smoothing's part is linear, so it needs no pass over the logits.
        summed, mean = states.sum(0, dtype=torch.float32), output.mean(0)
        loss = -smoothing * (summed * mean).sum()
        to_states, to_output = [], (-smoothing / len(output) * summed).repeat(len(output), 1)
        for at in range(0, len(states), size):
            rows = states[at : at + size]
            wanted = torch.arange(len(rows), device=rows.device), targets[at : at + size]
            logits = rows @ matrix.T
            slopes = logits.softmax(-1)
            loss += (logits.amax(-1).float() - slopes.amax(-1).float().log()).sum()
            loss -= (1 - smoothing) * logits[wanted].float().sum()
            slopes[wanted] -= 1 - smoothing
            to_states.append(slopes @ matrix - smoothing * mean)
            to_output += slopes.T @ rows
        ctx.save_for_backward(torch.cat(to_states), to_output)
        return loss

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        to_states, to_output = ctx.saved_tensors
        return to_states * slopes[0], to_output * slopes[0], None, None
