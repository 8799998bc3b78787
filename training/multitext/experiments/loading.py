"""The one way in which a job uses an experiment's model. The web process imports none of this."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from multitext.engines.material import Direction
from multitext.engines.model import Model, load_model
from multitext.experiments.models import Experiment
from multitext.experiments.queries import require_model
from multitext.experiments.storing import unzip
from multitext.jobs.actions import Report

BATCH = 500


@contextmanager
def model_of(experiment: Experiment) -> Iterator[Model]:
    """The model reads its files while it works, so it serves only inside the block."""
    require_model(experiment)
    with TemporaryDirectory() as folder:
        unzip(experiment.model, Path(folder))
        yield load_model(Path(folder))


def translations(
    model: Model,
    lines: Sequence[str],
    direction: Direction,
    report: Report,
    beam: int | None = None,
) -> Iterator[str]:
    """A translation for each line. They are made a batch at a time, as they are asked for."""
    for start in range(0, len(lines), BATCH):
        report(start / len(lines), "")
        yield from model.translate(lines[start : start + BATCH], direction, beam)
