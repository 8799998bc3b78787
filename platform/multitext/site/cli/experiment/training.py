from collections import Counter
from collections.abc import Sequence
from functools import partial

import click

from multitext.engines.recipes import DEFAULT_RECIPE, recipe_of
from multitext.experiments import actions, plans
from multitext.experiments.choosing import with_options
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import enter_path
from multitext.site.cli.experiment._shared import (
    direction_of,
    named,
    path_argument,
    see_through,
)
from multitext.site.cli.printing import say

corpus_option = partial(click.option, multiple=True, metavar="CORPUS")
directions_option = partial(click.option, type=(str, str), multiple=True, metavar="SOURCE TARGET")
detach_option = click.option("--detach", is_flag=True, help="Leave it to the site, and return.")


@click.command()
@path_argument
@directions_option("--direction", "directions", required=True, help="A network can learn several.")
@corpus_option("--train", help="See `experiment corpora`. Given twice, it counts twice.")
@corpus_option("--dev", help="For tuning. Held out of the training data, if not given.")
@corpus_option("--test", help="For the score. Held out of the training data, if not given.")
@corpus_option("--mono", help="Monolingual text.")
@corpus_option("--dictionary", help="A word list.")
@corpus_option("--pretrain", help="Related pairs, which a network learns first.")
@directions_option("--pretrain-direction", "pretraining")
@click.option("--parent", default="", metavar="EXPERIMENT", help="Fine-tune its model.")
@click.option("--model", default="", help="A pretrained model, in place of the recipe's.")
@click.option("--endpoint", default="", help="For an LLM, if several are turned on.")
@click.option("--max-requests", type=int, help="An LLM's budget, in place of the recipe's.")
@click.option("--recipe", default=DEFAULT_RECIPE, metavar="NAME|FILE", show_default=True)
@click.option("--gpu", is_flag=True, help="Leave the training to a GPU worker.")
@click.option("--max-minutes", default=plans.DEFAULT_MINUTES, show_default=True)
@detach_option
def start(
    path: str,
    directions: Sequence[tuple[str, str]],
    pretraining: Sequence[tuple[str, str]],
    parent: str,
    model: str,
    endpoint: str,
    max_requests: int | None,
    recipe: str,
    gpu: bool,
    max_minutes: int,
    detach: bool,
    **uses: Sequence[str],
) -> None:
    """Train a model, show its log, and print its scores."""
    slug = enter_path(path)
    plan = plans.Plan(
        with_options(recipe_of(recipe), model, endpoint, max_requests),
        [direction_of(each) for each in directions],
        [
            plans.Choice(name, use, n)
            for use in plans.Use.values
            for name, n in Counter(uses[use]).items()
        ],
        max_minutes,
        parent,
        [direction_of(each) for each in pretraining],
    )
    see_through(actions.start_experiment(OPERATOR, plan, slug=slug, gpu=gpu), detach=detach)


@click.command()
@path_argument
@click.option("--gpu/--cpu", default=None, help="As before, if neither is given.")
@detach_option
def resume(path: str, gpu: bool | None, detach: bool) -> None:
    """Go on from the checkpoint, or follow a run that is under way."""
    found = named(path)
    actions.resume_experiment(OPERATOR, found, gpu=gpu)
    see_through(found, detach=detach)


@click.command()
@path_argument
def cancel(path: str) -> None:
    """Stop training, and keep the checkpoint."""
    found = named(path)
    actions.cancel_experiment(OPERATOR, found)
    say(f"{found}: {found.job.state}.")


@click.command()
@path_argument
def delete(path: str) -> None:
    """Delete an experiment, with its snapshot, checkpoint and model."""
    actions.delete_experiment(OPERATOR, named(path))
