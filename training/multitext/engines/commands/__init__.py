"""The `model` command, which works on plain files."""

import click

from multitext.engines.commands.compare import compare
from multitext.engines.commands.evaluate import evaluate
from multitext.engines.commands.misfits import misfits
from multitext.engines.commands.train import recipes, train
from multitext.engines.commands.translate import translate
from multitext.engines.llm.environment import from_environment


@click.group(commands=[train, translate, evaluate, compare, misfits, recipes])
@click.pass_context
def model(context: click.Context) -> None:
    context.with_resource(from_environment())
