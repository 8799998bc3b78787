"""How likely a network finds given pairs of texts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from multitext.engines.material import Direction, Pair
from multitext.engines.neural.batches import Batch, Example, batches_of
from multitext.engines.neural.settings import DataSettings
from multitext.engines.neural.spans import aligned
from multitext.engines.neural.vocabulary import END, Vocabulary, prefix_of

PAIRS_AT_ONCE = 5000
PIECES_AT_ONCE = 2048


@dataclass
class Verdict:
    log_chance: float = 0
    pieces: int = 0


def judge(
    settings: DataSettings,
    vocabulary: Vocabulary,
    log_chances: Callable[[Batch], list[float]],
    pairs: Sequence[Pair],
    direction: Direction,
) -> list[Verdict]:
    prefix = vocabulary.ids_of(prefix_of(settings.prefix, direction))
    verdicts = [Verdict() for _ in pairs]
    for start in range(0, len(pairs), PAIRS_AT_ONCE):
        examples = [
            (verdicts[at], Example([*prefix, *source, END], [*target, END]))
            for at, pair in enumerate(pairs[start : start + PAIRS_AT_ONCE], start)
            for span in aligned(pair, settings.span)
            for source, target in _parts(vocabulary.encode(span), settings.max_length)
        ]
        owners = {id(example): verdict for verdict, example in examples}
        for batch in batches_of([example for _, example in examples], PIECES_AT_ONCE, seed=0):
            for example, log_chance in zip(batch, log_chances(batch), strict=True):
                owners[id(example)].log_chance += log_chance
                owners[id(example)].pieces += len(example.target)
    return verdicts


def _parts(sides: list[list[int]], most: int) -> list[list[list[int]]]:
    """A pair that is too long is cut into equal shares of each side."""
    count = max(1, math.ceil(max(map(len, sides)) / most))
    return [
        [side[len(side) * n // count : len(side) * (n + 1) // count] for side in sides]
        for n in range(count)
    ]
