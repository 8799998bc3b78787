"""The jobs that use finished systems. The web process imports none of this."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.urls import reverse

from multitext.engines.evaluation import evaluate
from multitext.engines.material import Direction
from multitext.errors import RefusalError
from multitext.experiments.actions import page_of
from multitext.experiments.comparing.corrections import corrected_in
from multitext.experiments.comparing.table import Table
from multitext.experiments.corpora import corpora, corpus_in
from multitext.experiments.loading import model_of
from multitext.experiments.outputs import outputs_of, scores_row
from multitext.experiments.plans import Use
from multitext.experiments.queries import experiment_named
from multitext.experiments.storing import store
from multitext.jobs.actions import Report, hand_on
from multitext.jobs.models import Lane
from multitext.jobs.running import this_attempt
from multitext.languages.wording import grouped, worded, worded_plural
from multitext.organizations.permissions import Actor


def translate(
    report: Report, by: Actor, slug: str, text: str, source: str, target: str
) -> dict[str, Any]:
    experiment = experiment_named(slug)
    with model_of(experiment) as model:
        [translation] = model.translate([text], Direction(source, target))
    url = f"{page_of(experiment)}?tried={this_attempt.get().pk}#try"
    return {"translation": translation, "url": url}


def score_upload(report: Report, by: Actor, slug: str, lane: str) -> dict[str, Any]:
    experiment = experiment_named(slug)
    [output] = outputs_of(experiment)
    empty = output.texts.count("")
    report(
        0,
        worded_plural(
            "Scoring {count} line. Empty lines: {empty}.",
            "Scoring {count} lines. Empty lines: {empty}.",
            len(output.texts),
            empty=grouped(empty),
        ),
    )
    scores = evaluate(output.texts, output.references)
    store(experiment, scores=[scores_row(Use.TEST, output.direction, scores)])
    return {}


def compare(
    report: Report,
    by: Actor,
    slugs: Sequence[str],
    corrected: str = "",
    beams: Sequence[int] = (),
) -> dict[str, Any]:
    job, by_direction = this_attempt.get(), defaultdict(list)
    for experiment in map(experiment_named, slugs):
        for output in outputs_of(experiment):
            by_direction[output.direction].append((experiment, output))
    corpus = corpus_in(corpora(), corrected) if corrected else None
    tables = [
        Table(runs, corrected_in(corpus, runs[0][1]) if corpus else None, beams, report)
        for runs in by_direction.values()
    ]
    if corpus and not any(each.corrected for each in tables):
        raise RefusalError(
            worded(
                "{corrected} has none of the segments that {model} was tested on.",
                corrected=corrected,
                model=slugs[0],
            )
        )
    if job.lane != Lane.LONG and (beams or any(each.has_other_sources for each in tables)):
        hand_on(job, Lane.LONG)  # translating may take long, and must hold up no import
        return {}
    directions = []
    for number, table in enumerate(tables):
        report(
            number / len(tables),
            worded(
                "Comparing from {source} to {target}.",
                source=table.test.direction.source,
                target=table.test.direction.target,
            ),
        )
        directions.append(table.figures())
    url = reverse("web:comparison", args=[job.organization.slug, job.pk])
    return {"directions": directions, "corrected": corrected, "url": url}
