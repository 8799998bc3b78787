"""An experiment's job: a snapshot among the short jobs, then the training in its own lane."""

import socket
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from multitext.engines import interface
from multitext.engines.evaluation import evaluate
from multitext.engines.interface import SAMPLES_SHOWN
from multitext.engines.material import Direction
from multitext.engines.model import Model
from multitext.engines.training import train_model
from multitext.experiments.checking import check_recipe
from multitext.experiments.loading import sending_for
from multitext.experiments.models import Experiment
from multitext.experiments.outputs import Output, scores_row
from multitext.experiments.plans import UNEDITED, Plan, Use
from multitext.experiments.queries import experiment_named
from multitext.experiments.storing import packed, store, unpacked, unzip, zipped
from multitext.experiments.training.recording import Recorder
from multitext.experiments.training.snapshot import Snapshot
from multitext.experiments.training.snapshots import take_snapshot
from multitext.jobs.actions import Report, hand_on
from multitext.jobs.models import Lane
from multitext.jobs.running import this_attempt
from multitext.languages.wording import worded
from multitext.organizations.permissions import Actor


def train(report: Report, by: Actor, slug: str, lane: str) -> dict[str, Any]:
    experiment, job = experiment_named(slug), this_attempt.get()
    if not experiment.snapshot:
        report(0, worded("Taking a snapshot of the data."))
        snapshot, counts = take_snapshot(experiment.plan)
        store(experiment, snapshot=packed(snapshot), counts=counts)
    if job.lane != lane:
        hand_on(job, lane)
    elif not experiment.model:
        check_recipe(experiment.plan.recipe, gpu=lane == Lane.GPU)  # the offer may have changed
        with TemporaryDirectory() as scratch, sending_for(experiment):
            _train(report, experiment, Path(scratch))
    return {}


def _train(report: Report, experiment: Experiment, scratch: Path) -> None:
    folder, checkpoints = scratch / "model", scratch / "checkpoints"
    plan, snapshot = experiment.plan, unpacked(experiment.snapshot, Snapshot)
    host = socket.gethostname()
    if not experiment.checkpoint:
        report(0, worded("Training on {host}.", host=host))
    else:
        report(0, worded("Resuming from the checkpoint on {host}.", host=host))
        unzip(experiment.checkpoint, checkpoints)
    recorder = Recorder(experiment, snapshot.material, checkpoints)
    deadline = recorder.started + 60 * plan.max_minutes
    parent = _fetch(plan.parent, scratch / "parent") if plan.parent else None
    run = interface.Run(
        checkpoints, plan.recipe.seed, deadline, recorder.report, recorder.checkpointed, parent
    )
    model = train_model(plan.recipe, snapshot.material, folder, run)

    report(0.98, worded("Scoring the model on the test data."))
    outputs = [_translate(model, snapshot, direction) for direction in plan.directions]
    scores = _scores(plan, model, outputs)
    if plan.recipe.kind.is_paid:  # what is paid for already
        recorder.shown = list(
            zip(outputs[0].sources[:SAMPLES_SHOWN], outputs[0].references, strict=False)
        )
    recorder.show(model.translate([text for text, _ in recorder.shown], recorder.direction))
    with zipped(folder, compress=True) as file:
        store(
            experiment,
            model=file,
            outputs=packed(outputs),
            checkpoint="",
            scores=scores,
            seconds=recorder.seconds,
        )


def _fetch(slug: str, folder: Path) -> Path:
    """The new model's manifest names its parent after the folder."""
    unzip(experiment_named(slug).model, folder / slug)
    return folder / slug


def _scores(plan: Plan, model: Model, outputs: Sequence[Output]) -> list[dict[str, Any]]:
    rows = [scores_row(Use.TEST, e.direction, evaluate(e.texts, e.references)) for e in outputs]
    if plan.recipe.kind.edits:
        rows += [
            scores_row(UNEDITED, e.direction, evaluate(e.sources, e.references)) for e in outputs
        ]
    on_dev = model.manifest.scores if plan.has_dev_data else []
    return rows + [scores_row(Use.DEV, each.direction, each.dev) for each in on_dev if each.dev]


def _translate(model: Model, snapshot: Snapshot, direction: Direction) -> Output:
    pairs = [pair for each in snapshot.test if each.direction == direction for pair in each.pairs]
    sources, references = map(list, zip(*pairs, strict=True))
    texts, ids = model.translate(sources, direction), snapshot.test_ids.get(str(direction), ())
    return Output(direction, sources, references, texts, ids)
