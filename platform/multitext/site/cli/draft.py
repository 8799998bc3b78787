from typing import Any

import click

from multitext.drafts import queries
from multitext.drafts.actions import retraining
from multitext.drafts.actions.settings import set_drafting
from multitext.drafts.api import DraftingSerializer, RetrainingSerializer
from multitext.drafts.backlog import ready_count
from multitext.errors import RefusalError
from multitext.experiments.queries import experiment_named
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import enter_path, given, json_option, project_argument
from multitext.site.cli.following import follow
from multitext.site.cli.printing import print_json, print_records, say
from multitext.workflows.post_edits import tallies_of
from multitext.workflows.queries import project_named

draft = click.Group("draft")


@draft.command("set")
@project_argument
@click.option("--model", metavar="EXPERIMENT", help="An empty name leaves the project without.")
@click.option("--source", "language", metavar="LANG", help="Default: the model's first.")
@click.option("--on/--off", "is_on", default=None, help="Offer drafts. Default: off.")
@click.option("--ahead", type=int, help="Waiting segments that get a draft. Default: 1,000.")
@click.option("--retrain-days", type=int, help="Between retrainings. Default: 0, for none.")
@click.option("--retrain-segments", type=int, help="Newly finished, at least. Default: 200.")
def change(path: str, model: str | None, **options: Any) -> None:
    """Choose a project's model, and offer its drafts. This waits until the first are made."""
    project, changes = project_named(enter_path(path)), given(options)
    if model is not None:
        changes["model"] = experiment_named(model) if model else None
    drafting = set_drafting(OPERATOR, project, **changes)
    if drafting.is_on and drafting.job:
        follow(drafting.job)
    say(f"Changed {path}. Drafts that are ready: {ready_count(drafting):,}.")


@draft.command()
@project_argument
@json_option
def show(path: str, as_json: bool) -> None:
    """A project's model, its settings, and how many drafts are ready."""
    record = DraftingSerializer(queries.drafting_of(project_named(enter_path(path)))).data
    if as_json:
        print_json(record)
    else:
        print_records([record])


@draft.command()
@project_argument
@json_option
def report(path: str, as_json: bool) -> None:
    """How much each member has changed each model's drafts."""
    tallies = tallies_of(project_named(enter_path(path)))
    print_records([vars(each) for each in tallies], as_json=as_json)


@draft.command()
@project_argument
@json_option
def retrain(path: str, as_json: bool) -> None:
    """Retrain now, and switch to the new model if it scores better on dev."""
    attempt = retraining.retrain(OPERATOR, project_named(enter_path(path)))
    while attempt.job and not attempt.ended_at:
        try:
            follow(attempt.job)
        finally:
            retraining.advance(attempt)
    if attempt.state == attempt.State.FAILED:
        raise RefusalError(attempt.reason)
    print_records([RetrainingSerializer(attempt).data], as_json=as_json)


@draft.command()
@project_argument
@json_option
def history(path: str, as_json: bool) -> None:
    """A project's retrainings, the latest first."""
    attempts = queries.retrainings_of(project_named(enter_path(path)))
    print_records([RetrainingSerializer(each).data for each in attempts], as_json=as_json)
