"""The jobs that use finished models. The web process imports none of this."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.urls import reverse

from multitext.engines.evaluation import significance
from multitext.engines.interface import SAMPLES_SHOWN
from multitext.engines.material import Direction
from multitext.experiments.actions import page_of
from multitext.experiments.loading import model_of
from multitext.experiments.models import Experiment
from multitext.experiments.plans import Use
from multitext.experiments.queries import experiment_named
from multitext.experiments.storing import unpacked
from multitext.experiments.training.job import Output
from multitext.jobs.actions import Report
from multitext.jobs.running import this_attempt
from multitext.organizations.permissions import Actor


def translate(
    report: Report, by: Actor, slug: str, text: str, source: str, target: str
) -> dict[str, Any]:
    experiment = experiment_named(slug)
    with model_of(experiment) as model:
        [translation] = model.translate([text], Direction(source, target))
    url = f"{page_of(experiment)}?tried={this_attempt.get().pk}#try"
    return {"translation": translation, "url": url}


def compare(report: Report, by: Actor, slugs: Sequence[str]) -> dict[str, Any]:
    by_direction = defaultdict(list)
    for experiment in map(experiment_named, slugs):
        for output in unpacked(experiment.outputs, list[Output]):
            by_direction[output.direction].append((experiment, output))
    directions = []
    for number, (direction, runs) in enumerate(by_direction.items()):
        report(number / len(by_direction), f"Comparing from {direction}.")
        directions.append({**direction._asdict(), **_side_by_side(runs)})
    job = this_attempt.get()
    url = reverse("web:comparison", args=[job.organization.slug, job.pk])
    return {"directions": directions, "url": url}


def _side_by_side(runs: Sequence[tuple[Experiment, Output]]) -> dict[str, Any]:
    """A run is paired with the first only if both were scored on the same segments."""
    _, first = runs[0]
    paired = {
        experiment.slug: output.texts
        for experiment, output in runs
        if (output.sources, output.references) == (first.sources, first.references)
    }
    _, *others = paired
    tested = [paired[slug] for slug in others]
    found = significance(first.texts, tested, first.references) if others else []
    p_values = dict(zip(others, found, strict=True))
    rows = [
        {
            "experiment": experiment.slug,
            "recipe": experiment.plan.recipe.name,
            "same_test_data": experiment.slug in paired,
            "p_values": p_values.get(experiment.slug, {}),
            **_scores(experiment, output.direction),
        }
        for experiment, output in runs
    ]
    samples = [
        {
            "text": text,
            "reference": first.references[n],
            "outputs": [[slug, texts[n]] for slug, texts in paired.items()],
        }
        for n, text in enumerate(first.sources[:SAMPLES_SHOWN])
    ]
    return {"scores": rows, "samples": samples}


def _scores(experiment: Experiment, direction: Direction) -> dict[str, Any]:
    wanted = (Use.TEST, *direction)
    scores: list[dict[str, Any]] = experiment.scores
    return next(e for e in scores if (e["use"], e["source"], e["target"]) == wanted)
