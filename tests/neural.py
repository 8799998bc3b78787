"""The task of `tests.engines`, for systems that learn a vocabulary of pieces."""

from dataclasses import replace

import msgspec

from multitext.engines.material import Material
from multitext.engines.recipes import recipe_named
from tests import engines

# A piece never spans two scripts, and the made-up Greek words have Latin vowels.
VOWELS = str.maketrans("ao", "αω")


def bitext(count, seed):
    made = engines.bitext(count, seed)
    return replace(made, pairs=[(s, t.translate(VOWELS)) for s, t in made.pairs])


def material(count=2000):
    return Material([bitext(count, seed=0)], [bitext(20, seed=1)])


HELD_OUT = bitext(30, seed=2)


def tiny(**settings):
    recipe = recipe_named("tiny")
    return msgspec.structs.replace(recipe, settings=recipe.settings | settings)
