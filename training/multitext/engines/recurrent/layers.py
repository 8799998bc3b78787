"""A GRU over sentences without padding."""

from dataclasses import dataclass
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from multitext.engines.neural.packing import Packed
from multitext.engines.neural.weights import as_computed


@dataclass(frozen=True)
class Steps:
    """The pieces in the order of time: each sentence's first, then each one's second."""

    rows: Packed
    sizes: list[int]
    """How many sentences reach each position."""
    order: Tensor
    """The sentences as they stand within a position, the longest first."""
    mirror: Tensor
    """The permutation that turns each sentence around."""

    @classmethod
    def of(cls, sentences: list[list[int]], device: torch.device) -> Self:
        given = Packed.of(sentences, device)
        lengths = torch.tensor([len(each) for each in sentences], device=device)
        order = lengths.argsort(descending=True, stable=True)
        is_there = torch.arange(given.longest, device=device)[:, None] < lengths[order]
        positions, ranks = is_there.nonzero().T
        numbers, sizes = order[ranks], is_there.sum(1)
        pieces = given.pieces[(lengths.cumsum(0) - lengths)[numbers] + positions]
        slots = numbers * given.longest + positions
        mirror = (sizes.cumsum(0) - sizes)[lengths[numbers] - 1 - positions] + ranks
        rows = Packed(pieces, positions, len(sentences), given.longest, slots)
        return cls(rows, sizes.tolist(), order, mirror)


class Gru(nn.GRU):
    weight_ih_l0: Tensor
    weight_hh_l0: Tensor
    bias_ih_l0: Tensor
    bias_hh_l0: Tensor

    def read(self, inputs: Tensor, sizes: list[int], first: Tensor | None = None) -> Tensor:
        """The state after each input."""
        if first is None:
            first = self.weight_hh_l0.new_zeros(sizes[0], self.hidden_size)
        if not inputs.is_cpu:
            packed = PackedSequence(inputs.float(), torch.tensor(sizes))
            states: Tensor = self(packed, first.float()[None])[0].data
            return states
        gates = nn.functional.linear(inputs, self.weight_ih_l0, self.bias_ih_l0)
        given = (gates.float(), first.float(), self.weight_hh_l0, self.bias_hh_l0, sizes)
        states = _Recurrence.apply(*given)  # type: ignore[no-untyped-call]
        return states.to(gates.dtype)


class _Recurrence(torch.autograd.Function):
    """On a CPU, PyTorch's own finds the weights' gradient anew at each position. This does once."""

    @staticmethod
    def forward(
        ctx: Any, inputs: Tensor, first: Tensor, weight: Tensor, bias: Tensor, sizes: list[int]
    ) -> Tensor:
        width, state, before = first.size(1), first, []
        gates, weight = torch.empty_like(inputs), as_computed(weight)
        news, states = (inputs.new_empty(len(inputs), width) for _ in range(2))
        parts = (each.split(sizes) for each in (inputs, gates, news, states))  # type: ignore[no-untyped-call]
        for given, own, new, out in zip(*parts, strict=True):
            before.append(state := state[: len(given)])
            own.copy_(state.to(weight.dtype) @ weight.T).add_(bias)
            reset, update = own[:, :-width].add_(given[:, :-width]).sigmoid_().chunk(2, 1)
            torch.addcmul(given[:, -width:], reset, own[:, -width:], out=new).tanh_()
            state = torch.lerp(new, state, update, out=out)
        ctx.save_for_backward(gates, news, torch.cat(before), weight)
        ctx.sizes = sizes
        return states

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        gates, news, before, weight = ctx.saved_tensors
        reset, update, recalled = gates.chunk(3, 1)
        # How each state changes with its gates. The loop multiplies these by the state's slope.
        by_new = (1 - update) * (1 - news * news)
        by_recalled = by_new * reset
        by_reset = by_recalled * recalled * (1 - reset)
        by_update = (before - news) * update * (1 - update)
        to_gates = torch.stack([by_reset, by_update, by_recalled], 1)
        to_states = slopes[0].clone()
        carried = to_states[:0]
        parts = (each.split(ctx.sizes)[::-1] for each in (to_states, to_gates, update))
        for to_state, to_gate, kept in zip(*parts, strict=True):
            to_state[: len(carried)] += carried
            through_gates = to_gate.mul_(to_state[:, None]).flatten(1).to(weight.dtype) @ weight
            carried = through_gates.float().addcmul_(to_state, kept)
        flat = to_gates.flatten(1)
        to_weight, to_bias = flat.to(weight.dtype).T @ before.to(weight.dtype), flat.sum(0)
        to_gates[:, 2] = to_states * by_new
        return flat, carried, to_weight, to_bias, None
