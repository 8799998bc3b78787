"""The one way in which a job uses an experiment's model. The web process imports none of this."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from multitext.engines.material import Direction
from multitext.engines.model import Model, load_model
from multitext.experiments.models import Experiment
from multitext.experiments.queries import require_model
from multitext.experiments.storing import unzip
from multitext.jobs.actions import Report
from multitext.outside.sending import permitted

BATCH = 500


@contextmanager
def model_of(experiment: Experiment) -> Iterator[Model]:
    """The model reads its files while it works, so it serves only inside the block."""
    require_model(experiment)
    with TemporaryDirectory() as folder, sending_for(experiment):
        unzip(experiment.model, Path(folder))
        yield load_model(Path(folder))


def sending_for(experiment: Experiment) -> AbstractContextManager[None]:
    """An outside system works only in this block: with an owner's consent, and on its budget."""
    return permitted(experiment.plan.recipe, account=f"experiment:{experiment.pk}")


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
