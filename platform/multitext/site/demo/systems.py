"""The demo's models. A job trains them once the site is open, and puts them to use."""

import time
from datetime import timedelta
from typing import Any

from django.utils import timezone

from multitext.datasets.actions import import_dataset
from multitext.datasets.queries import datasets
from multitext.drafts.actions.settings import set_drafting
from multitext.engines.material import Direction
from multitext.engines.recipes import recipe_named
from multitext.experiments.actions import start_comparison, start_experiment
from multitext.experiments.models import Experiment
from multitext.experiments.plans import Choice, Plan, Use
from multitext.experiments.queries import experiment_named, experiments
from multitext.jobs import actions as jobs
from multitext.jobs.models import Job, Lane
from multitext.jobs.running import run, start
from multitext.jobs.titles import Title
from multitext.organizations.permissions import OPERATOR, Actor
from multitext.site.demo import primer
from multitext.site.demo.projects import ENGLISH, numbered
from multitext.site.demo.team import SPANISH
from multitext.spotchecks.actions import start_ranking
from multitext.workflows.queries import project_named

DELAY = timedelta(seconds=10)  # the first pages have the machine to themselves
RECIPES = ("dictionary", "phrase-based")
CORPORA = [
    Choice("dataset:primer", Use.TRAIN),
    Choice("project:spanish", Use.TRAIN),
    Choice("glossary", Use.DICTIONARY),
]


def order_models() -> None:
    title = Title("Train the demo’s models")
    job = start(OPERATOR, title, f"{__name__}.train_models", {}, lane=Lane.LONG)
    job.due_at = timezone.now() + DELAY
    job.save(update_fields=["due_at"])


def train_models(report: jobs.Report, by: Actor) -> dict[str, Any]:
    """If the site was stopped meanwhile, this goes on from what is there."""
    if not datasets().filter(slug="primer").exists():
        table = numbered([ENGLISH, SPANISH], primer.PAIRS)
        import_dataset(OPERATOR, "primer", table, name="A Spanish primer")
    models = [_trained(recipe) for recipe in RECIPES]
    set_drafting(OPERATOR, project_named("spanish"), model=models[-1], is_on=True)
    _see_through(start_comparison(OPERATOR, models))
    for project, model in {"spanish": models[-1].slug, "nko": ""}.items():
        _see_through(start_ranking(OPERATOR, project_named(project), model))
    return {}


def _trained(recipe: str) -> Experiment:
    slug, plan = (
        f"spanish-{recipe}",
        Plan(recipe_named(recipe), [Direction(ENGLISH, SPANISH)], CORPORA),
    )
    found = experiments().filter(slug=slug).first() or start_experiment(OPERATOR, plan, slug=slug)
    _see_through(found.job)
    return experiment_named(slug)


def _see_through(job: Job) -> None:
    """In this process, which has loaded the engines already, unless a worker is quicker."""
    while not job.finished_at:
        if not (claimed := jobs.claim_next(pk=job.pk)):
            time.sleep(1)
        elif not run(claimed):
            jobs.postpone(claimed)
        job.refresh_from_db()
