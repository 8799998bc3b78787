"""The `model` command, which works on plain files."""

import click

from multitext.engines.commands.evaluate import evaluate
from multitext.engines.commands.train import recipes, train
from multitext.engines.commands.translate import translate

model = click.Group("model", [train, translate, evaluate, recipes])
