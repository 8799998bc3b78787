"""The job that scores a retrained model beside the old one. The web process imports none of it."""

from typing import Any

from multitext.corpus.overlap import Overlap, without_overlap
from multitext.drafts.actions.retraining import decide
from multitext.drafts.models import Retraining
from multitext.drafts.queries import drafting_of
from multitext.engines.evaluation import quick_scores
from multitext.engines.material import Direction, Monotext, Pair
from multitext.errors import RefusalError
from multitext.experiments.loading import model_of, translations
from multitext.experiments.models import Experiment
from multitext.experiments.queries import experiment_named
from multitext.experiments.storing import unpacked
from multitext.experiments.training.snapshot import Snapshot, as_rows
from multitext.formats.table import Row, Table
from multitext.jobs.actions import Report, holding
from multitext.jobs.running import this_attempt
from multitext.organizations.permissions import Actor
from multitext.workflows.models import PostEdit, Project
from multitext.workflows.post_edits import UNTOUCHED

FEWEST_SEGMENTS = 10


def judge(report: Report, by: Actor, retraining: int) -> dict[str, Any]:
    attempt = Retraining.objects.get(pk=retraining)
    direction = drafting_of(attempt.project).direction
    models = [experiment_named(each) for each in (attempt.old_model, attempt.new_model)]
    pairs = fair_dev(attempt.project, models, direction)
    if len(pairs) < FEWEST_SEGMENTS:
        raise RefusalError(
            f"Only {len(pairs)} dev segments are new to both models, and a comparison needs "
            f"{FEWEST_SEGMENTS}. Finish more segments, or train with dev data of its own."
        )
    sources, references = zip(*pairs, strict=True)
    scores = []
    for each in models:
        report(0, f"Scoring {each} on {len(pairs):,} dev segments.")
        with model_of(each) as model:
            texts = list(translations(model, sources, direction, report))
        scores.append(quick_scores(texts, references)["chrf++"])
    with holding(this_attempt.get()):
        decide(attempt, len(pairs), *scores)
    return {}


def fair_dev(project: Project, models: list[Experiment], direction: Direction) -> list[Pair]:
    """The dev pairs of either model that resemble nothing that either has learned from.

    What is held out shifts as a project grows, so neither's own dev score will do.
    """
    snapshots = [unpacked(each.snapshot, Snapshot) for each in models]
    # Where the newer has a corrected reference for the same source, that one counts.
    references = dict(pair for each in snapshots for pair in each.material.dev_pairs(direction))
    # A model would get full marks for its own draft.
    untouched = PostEdit.objects.filter(UNTOUCHED, draft__project=project)
    machine_made = set(untouched.values_list("revision__text", flat=True))
    rows = [Row("", pair) for pair in references.items() if pair[1] not in machine_made]
    dev = Table(direction, rows)
    for snapshot in snapshots:
        learned = Table(direction, as_rows(_learned(snapshot), direction))
        dev = without_overlap(dev, learned, Overlap())
    return [(row.texts[0], row.texts[1]) for row in dev.rows]


def _learned(snapshot: Snapshot) -> list[Monotext]:
    """All that a model has seen, but for its own dev data."""
    data = snapshot.material
    return [
        *snapshot.inherited,
        *data.mono,
        *(
            Monotext(each.name, language, lines)
            for each in (*data.train, *data.dictionaries, *data.parent_train)
            for language, lines in zip(each.direction, (each.sources, each.targets), strict=True)
        ),
    ]
