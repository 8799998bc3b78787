"""Start a network from a parent that has learned related pairs (Dabre and Sukhoo, 2022)."""

import time
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Self

from torch import nn

from multitext.engines.interface import Report, Run
from multitext.engines.material import Bitext, Material, with_backwards
from multitext.engines.model import ENGINE
from multitext.engines.neural.settings import NetworkSettings
from multitext.engines.neural.vocabulary import FILE, Vocabulary
from multitext.engines.neural.weights import WEIGHTS, load_weights
from multitext.engines.outputs import is_scorable
from multitext.errors import RefusalError
from multitext.languages.wording import worded

MOST_HELD_OUT, SHARE_HELD_OUT = 500, 0.02
SHARE_OF_TIME = 0.75
"""Of a time limit. The rest is kept for fine-tuning."""


@dataclass(frozen=True)
class Start:
    weights: Path
    tags: set[str]
    """Those that the parent has learned."""

    @classmethod
    def of_model(cls, folder: Path) -> Self:
        vocabulary = Vocabulary((folder / ENGINE / FILE).read_bytes())
        return cls(folder / ENGINE / WEIGHTS, vocabulary.direction_tags)

    def load_into(self, network: nn.Module, vocabulary: Vocabulary) -> None:
        """A new language starts amid the parent's, where a random tag would mislead it."""
        load_weights(network, self.weights)
        if self.tags:
            table, new = network.get_parameter("source").detach(), vocabulary.direction_tags
            known = table[vocabulary.ids_of(sorted(self.tags))]
            table[vocabulary.ids_of(sorted(new - self.tags))] = known.mean(0)


def parent_material(material: Material, settings: NetworkSettings) -> Material:
    train, dev = list(material.parent_train), list(material.parent_dev)
    if not dev:
        dev = list(map(_sample, train))
        held = {text for each in dev for pair in each.pairs for text in pair}
        train = [replace(e, pairs=[p for p in e.pairs if held.isdisjoint(p)]) for e in train]
        if not held:
            raise RefusalError(
                worded("The parent has too few pairs to hold some out. Give it dev data.")
            )
    if settings.parent_both_ways:
        train, dev = with_backwards(train), with_backwards(dev)
    parent = Material(train, dev)
    parent.check_taught()
    return parent


def runs_of(run: Run, settings: NetworkSettings) -> tuple[Run, Run]:
    """The parent's and the child's. The curves and the samples are the child's alone."""
    steps = settings.of_parent().steps
    share = steps / (steps + settings.steps)

    def of_parent(report: Report) -> None:
        message = worded("Parent: {message}", message=report.message)
        run.report(Report(message, share * report.progress, figures=report.figures))

    def of_child(report: Report) -> None:
        run.report(replace(report, progress=0.95 * share + (1 - share) * report.progress))

    deadline = time.monotonic() + SHARE_OF_TIME * run.seconds_left
    first = replace(run, checkpoints=run.checkpoints / "parent", deadline=deadline)
    return replace(first, report=of_parent), replace(run, report=of_child)


def _sample(bitext: Bitext) -> Bitext:
    """The same lines of corpora that are equally long, which may be translations of one text."""
    count = min(MOST_HELD_OUT, int(SHARE_HELD_OUT * len(bitext.pairs)))
    chosen = Random(0).sample(bitext.pairs, count)  # noqa: S311
    return replace(bitext, pairs=[pair for pair in chosen if all(map(is_scorable, pair))])
