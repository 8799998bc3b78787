"""Keep what an engine says and saves while it trains."""

import math
import time
from collections.abc import Sequence
from pathlib import Path

from multitext.engines.interface import SAMPLES_SHOWN, Report
from multitext.engines.material import Material
from multitext.experiments.models import Experiment, Point
from multitext.experiments.storing import store, zipped
from multitext.jobs import actions as jobs
from multitext.jobs.running import this_attempt


class Recorder:
    def __init__(self, experiment: Experiment, material: Material, checkpoints: Path) -> None:
        self.experiment, self.job, self.checkpoints = experiment, this_attempt.get(), checkpoints
        self.started = time.monotonic() - experiment.seconds
        self.direction = material.directions[0]
        self.shown = material.dev_pairs(self.direction)[:SAMPLES_SHOWN]

    @property
    def seconds(self) -> float:
        """With those of earlier attempts."""
        return time.monotonic() - self.started

    def report(self, report: Report) -> None:
        figures = {name: value for name, value in report.figures.items() if math.isfinite(value)}
        listed = ", ".join(f"{name} {value:.4g}" for name, value in report.figures.items())
        with jobs.holding(self.job):
            jobs.report(self.job, report.progress, f"{report.message} {listed}".strip())
            if report.step is not None:
                # An earlier attempt may have come further than its last checkpoint.
                self.experiment.points.filter(curve__in=figures, step__gte=report.step).delete()
                Point.objects.bulk_create(
                    Point(experiment=self.experiment, curve=name, step=report.step, value=value)
                    for name, value in figures.items()
                )
        if report.samples:
            self.show(report.samples)

    def show(self, outputs: Sequence[str]) -> None:
        samples = [
            {**self.direction._asdict(), "text": text, "reference": reference, "output": output}
            for (text, reference), output in zip(self.shown, outputs, strict=False)
        ]
        store(self.experiment, samples=samples)

    def checkpointed(self) -> None:
        with zipped(self.checkpoints, compress=False) as file:
            store(self.experiment, checkpoint=file, seconds=self.seconds)
        jobs.renew_attempts(self.job)
