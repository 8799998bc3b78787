"""An experiment's job: a snapshot among the short jobs, then the training in its own lane."""

import socket
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from multitext.engines import interface
from multitext.engines.evaluation import evaluate
from multitext.engines.material import Direction
from multitext.engines.model import Model
from multitext.engines.training import train_model
from multitext.experiments.models import Experiment
from multitext.experiments.outputs import Output, scores_row
from multitext.experiments.plans import Use
from multitext.experiments.queries import experiment_named
from multitext.experiments.storing import packed, store, unpacked, unzip, zipped
from multitext.experiments.training.recording import Recorder
from multitext.experiments.training.snapshots import Snapshot, take_snapshot
from multitext.jobs.actions import Report, hand_on
from multitext.jobs.running import this_attempt
from multitext.organizations.permissions import Actor


def train(report: Report, by: Actor, slug: str, lane: str) -> dict[str, Any]:
    experiment, job = experiment_named(slug), this_attempt.get()
    if not experiment.snapshot:
        report(0, "Taking a snapshot of the data.")
        snapshot, counts = take_snapshot(experiment.plan)
        store(experiment, snapshot=packed(snapshot), counts=counts)
    if job.lane != lane:
        hand_on(job, lane)
    elif not experiment.model:
        with TemporaryDirectory() as scratch:
            _train(report, experiment, Path(scratch, "model"), Path(scratch, "checkpoints"))
    return {}


def _train(report: Report, experiment: Experiment, folder: Path, checkpoints: Path) -> None:
    plan, snapshot = experiment.plan, unpacked(experiment.snapshot, Snapshot)
    verb = "Resuming from the checkpoint" if experiment.checkpoint else "Training"
    report(0, f"{verb} on {socket.gethostname()}.")
    if experiment.checkpoint:
        unzip(experiment.checkpoint, checkpoints)
    recorder = Recorder(experiment, snapshot.material, checkpoints)
    deadline = recorder.started + 60 * plan.max_minutes
    run = interface.Run(
        checkpoints, plan.recipe.seed, deadline, recorder.report, recorder.checkpointed
    )
    model = train_model(plan.recipe, snapshot.material, folder, run)

    report(0.98, "Scoring the model on the test data.")
    outputs = [_translate(model, snapshot, direction) for direction in plan.directions]
    found = [(Use.TEST, each.direction, evaluate(each.texts, each.references)) for each in outputs]
    found += [(Use.DEV, each.direction, each.dev) for each in model.manifest.scores]
    scores = [scores_row(*each) for each in found]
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


def _translate(model: Model, snapshot: Snapshot, direction: Direction) -> Output:
    pairs = [pair for each in snapshot.test if each.direction == direction for pair in each.pairs]
    sources, references = map(list, zip(*pairs, strict=True))
    texts, ids = model.translate(sources, direction), snapshot.test_ids.get(str(direction), ())
    return Output(direction, sources, references, texts, ids)
