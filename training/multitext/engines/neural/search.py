"""Beam search, for any network that writes one piece at a time."""

import math
from abc import ABC, abstractmethod

import torch
from torch import Tensor, nn

from multitext.engines.neural.vocabulary import END, START

State = list[Tensor]
"""Each tensor has a row for each unfinished translation."""
PIECES_AT_ONCE = {"cpu": 8192, "cuda": 131_072}


class Searchable(nn.Module, ABC):
    @abstractmethod
    def start(self, sources: list[list[int]]) -> State: ...

    @abstractmethod
    def advance(self, state: State, pieces: Tensor, position: int) -> tuple[Tensor, State]:
        """Read one more piece in each row, and give the logits of the next."""


@torch.no_grad()
def beam_search(
    network: Searchable,
    sources: list[list[int]],
    limit: int,
    beam: int = 1,
    length_penalty: float = 1.0,
) -> list[list[int]]:
    size = max(1, PIECES_AT_ONCE[next(network.parameters()).device.type] // (limit * beam))
    return [
        max(ended, key=lambda each: each[0] / len(each[1]) ** length_penalty)[1]
        for at in range(0, len(sources), size)
        for ended in _search(network, sources[at : at + size], limit, beam)
    ]


def _search(
    network: Searchable, sources: list[list[int]], limit: int, beam: int
) -> list[list[tuple[float, list[int]]]]:
    """For each source, at least `beam` translations with their log-probabilities."""
    state = network.start(sources)
    device = state[0].device
    ended: list[list[tuple[float, list[int]]]] = [[] for _ in sources]
    open_sources = list(range(len(sources)))
    written = torch.full((len(sources), 1), START, device=device)
    scores = torch.zeros(len(sources), 1, device=device)
    for position in range(limit):
        logits, state = network.advance(state, written[:, -1], position)
        chances = logits.float().log_softmax(-1)
        if position == 0:
            chances[:, END] = -math.inf
        count, width = scores.shape
        # Twice the beam, so that enough go on even if each row ends here.
        scores, best = (scores.view(-1, 1) + chances).view(count, -1).topk(2 * beam)
        pieces = best % chances.size(1)
        rows = best // chances.size(1) + width * torch.arange(count, device=device)[:, None]

        ends = pieces == END
        at, rank = (ends[:, :beam] | (position == limit - 1)).nonzero().T
        texts = written[rows[at, rank], 1:].tolist()
        found = (at.tolist(), scores[at, rank].tolist(), texts, pieces[at, rank].tolist())
        for number, score, text, piece in zip(*found, strict=True):
            ended[open_sources[number]].append((score, text if piece == END else [*text, piece]))

        going = [n for n, source in enumerate(open_sources) if len(ended[source]) < beam]
        if not going:
            break
        open_sources = [open_sources[n] for n in going]
        kept = ends.int().argsort(stable=True)[:, :beam]
        scores, pieces, rows = (each.gather(1, kept)[going] for each in (scores, pieces, rows))
        written = torch.cat([written[rows.flatten()], pieces.view(-1, 1)], 1)
        if beam > 1 or len(going) < count:
            state = [each.index_select(0, rows.flatten()) for each in state]
    return ended
