"""A system's translations of its test data, which comparisons read."""

from collections.abc import Sequence
from typing import Any

import msgspec

from multitext.engines.material import Direction
from multitext.experiments.models import Experiment
from multitext.experiments.storing import unpacked


class Output(msgspec.Struct):
    direction: Direction
    sources: list[str]
    references: list[str]
    texts: list[str]
    ids: Sequence[str] = ()
    """Of the segments, in their corpus. Earlier versions of multitext stored none."""


def outputs_of(experiment: Experiment) -> list[Output]:
    return unpacked(experiment.outputs, list[Output])


def scores_row(use: str, direction: Direction, scores: object) -> dict[str, Any]:
    """As `Experiment.scores` lists them."""
    return {"use": use, **direction._asdict(), **msgspec.to_builtins(scores)}
