"""Experiments on the made-up pair of languages."""

from multitext.datasets.actions import import_dataset
from multitext.engines.material import Direction
from multitext.engines.recipes import parse_recipe, recipe_named
from multitext.experiments.actions import start_experiment
from multitext.experiments.plans import Choice, Plan
from multitext.experiments.queries import experiment_named
from multitext.organizations.actions.members import add_member
from multitext.organizations.actions.tokens import create_token
from multitext.organizations.permissions import OPERATOR
from tests.campaign import table
from tests.engines import DIRECTION, bitext
from tests.jobs import run_waiting_jobs

SOURCE, TARGET = DIRECTION
SPECK = """
engine = "transformer"
[settings]
encoder_layers = 1
decoder_layers = 1
width = 16
feed_forward = 16
heads = 1
vocabulary = 400
max_length = 24
batch_tokens = 200
warmup_steps = 10
validation_sentences = 1
precision = "fp32"
average = 1
beam = 1
"""
"""A network too small to learn much, to which a test adds its own settings."""


def add_corpus(slug, pairs, **options):
    sources, targets = zip(*pairs, strict=True)
    return import_dataset(OPERATOR, slug, table(**{SOURCE: sources, TARGET: targets}), **options)


def add_made_up(count=200):
    return add_corpus("made-up", bitext(count, seed=0).pairs)


def plan(
    recipe="dictionary",
    directions=(DIRECTION,),
    train=("dataset:made-up",),
    parent="",
    pretraining=(),
    **uses,
):
    return Plan(
        parse_recipe(recipe, "own") if "\n" in recipe else recipe_named(recipe),
        [Direction(*each) for each in directions],
        [Choice(name, use) for use, names in {"train": train, **uses}.items() for name in names],
        parent=parent,
        pretraining=[Direction(*each) for each in pretraining],
    )


def trained(slug="run", **asked):
    start_experiment(OPERATOR, plan(**asked), slug=slug)
    run_waiting_jobs()
    return experiment_named(slug)


def set_up():
    """Return a coordinator's token."""
    add_made_up()
    return create_token(OPERATOR, add_member(OPERATOR, "boss", role="coordinator"))[1]
