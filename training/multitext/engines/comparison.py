"""Set systems' outputs side by side, on original and corrected references."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from multitext.engines.evaluation import NAMES, evaluate, significance

Lines = Sequence[str]
Figures = dict[str, Any]
Translate = Callable[[Lines, int | None], Lines]
"""Is given the lines, and a beam or None for the recipe's own."""


@dataclass(frozen=True)
class System:
    name: str
    texts: Lines
    beam: int | None = None
    of_corrected: Lines | None = None
    """Its output for the corrected sources, if any differ and it can be asked."""


def systems_of(
    name: str,
    translate: Translate,
    sources: Lines,
    corrected: Lines | None,
    own_beam: int | None,
    beams: Sequence[int],
) -> Iterator[System]:
    """A model at its own beam and, if it has one, at the others. No line is translated twice."""
    for beam in dict.fromkeys([own_beam, *(beams if own_beam else ())]):
        lines = list(dict.fromkeys([*sources, *(corrected or ())]))
        found = dict(zip(lines, translate(lines, None if beam == own_beam else beam), strict=True))
        again = [found[line] for line in corrected] if corrected else None
        yield System(name, [found[line] for line in sources], beam, again)


def compare(
    systems: Sequence[System], references: Lines, corrected: Lines | None = None
) -> list[Figures]:
    """Each system's scores, with its `deltas` and `p_values` against the first.

    The same on the corrected references are under `corrected`, where `correction` has what the
    correction changed for that system.
    """
    rows = _against_the_first([each.texts for each in systems], references)
    if corrected is not None:
        outputs = [each.of_corrected or each.texts for each in systems]
        later = _against_the_first(outputs, corrected)
        for system, output, row, after in zip(systems, outputs, rows, later, strict=True):
            [p_values] = significance(system.texts, [output], references, corrected)
            row["corrected"] = after | {"correction": _difference(row, after, p_values)}
    return [
        {"system": each.name, "beam": each.beam, **row}
        for each, row in zip(systems, rows, strict=True)
    ]


def _against_the_first(outputs: Sequence[Lines], references: Lines) -> list[Figures]:
    first, *others = [msgspec.to_builtins(evaluate(each, references)) for each in outputs]
    found = significance(outputs[0], outputs[1:], references) if others else []
    return [
        first | {"deltas": {}, "p_values": {}},
        *(row | _difference(first, row, p) for row, p in zip(others, found, strict=True)),
    ]


def _difference(before: Figures, after: Figures, p_values: dict[str, float]) -> Figures:
    return {"deltas": {name: after[name] - before[name] for name in NAMES}, "p_values": p_values}
