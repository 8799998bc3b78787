"""The job that scores a retrained model beside the old one. The web process imports none of it."""

from typing import Any

from multitext.corpus.overlap import unseen_in
from multitext.drafts.actions.retraining import decide
from multitext.drafts.models import Retraining
from multitext.drafts.queries import drafting_of
from multitext.engines.evaluation import quick_scores
from multitext.engines.material import Direction, Pair
from multitext.errors import RefusalError
from multitext.experiments.corpora import untouched_drafts
from multitext.experiments.loading import model_of, translations
from multitext.experiments.models import Experiment
from multitext.experiments.queries import experiment_named
from multitext.experiments.storing import unpacked
from multitext.experiments.training.snapshot import Snapshot, as_rows
from multitext.formats.table import Row
from multitext.jobs.actions import Report, holding
from multitext.jobs.running import this_attempt
from multitext.languages.wording import worded_plural
from multitext.organizations.permissions import Actor

FEWEST_SEGMENTS = 10


def judge(report: Report, by: Actor, retraining: int) -> dict[str, Any]:
    attempt = Retraining.objects.get(pk=retraining)
    direction = drafting_of(attempt.project).direction
    models = [experiment_named(each) for each in (attempt.old_model, attempt.new_model)]
    pairs = fair_dev(models, direction)
    if len(pairs) < FEWEST_SEGMENTS:
        raise RefusalError(
            worded_plural(
                "Only {count} dev segment is new to both models, and a comparison needs {least}. "
                "Finish more segments, or train with dev data of its own.",
                "Only {count} dev segments are new to both models, and a comparison needs "
                "{least}. Finish more segments, or train with dev data of its own.",
                len(pairs),
                count=len(pairs),
                least=FEWEST_SEGMENTS,
            )
        )
    sources, references = zip(*pairs, strict=True)
    scores = []
    for each in models:
        report(
            0,
            worded_plural(
                "Scoring {model} on {count} dev segment.",
                "Scoring {model} on {count} dev segments.",
                len(pairs),
                model=each,
            ),
        )
        with model_of(each) as model:
            texts = list(translations(model, sources, direction, report))
        scores.append(quick_scores(texts, references)["chrf++"])
    with holding(this_attempt.get()):
        decide(attempt, len(pairs), *scores)
    return {}


def fair_dev(models: list[Experiment], direction: Direction) -> list[Pair]:
    """The dev pairs of either model that resemble nothing that either has learned from.

    What is held out shifts as a project grows, so neither's own dev score will do.
    """
    snapshots = [unpacked(each.snapshot, Snapshot) for each in models]
    # Where the newer has a corrected reference for the same source, that one counts.
    references = dict(pair for each in snapshots for pair in each.material.dev_pairs(direction))
    drafted = untouched_drafts()
    rows = [Row("", pair) for pair in references.items() if pair[1] not in drafted]
    for snapshot in snapshots:
        rows = unseen_in(as_rows(snapshot.learned(), direction), rows, direction)
    return [(row.texts[0], row.texts[1]) for row in rows]
