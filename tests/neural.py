"""The task of `tests.engines`, for systems that learn a vocabulary of pieces."""

from dataclasses import replace

import msgspec

from multitext.engines.evaluation import quick_scores
from multitext.engines.material import Bitext, Direction, Material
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


def tiny(name="tiny", /, **settings):
    recipe = recipe_named(name)
    return msgspec.structs.replace(recipe, settings=recipe.settings | settings)


DIALECT = Direction("qaa_Latn", "qac_Grek")


def dialect(count, seed):
    """A sister of the target language, whose lines end in a letter that the other lacks."""
    return Bitext("dialect", DIALECT, [(s, f"{t} ж") for s, t in bitext(count, seed).pairs])


def write(folder, name, bitext):
    for side, lines in {"s": bitext.sources, "t": bitext.targets}.items():
        (folder / f"{name}.{side}").write_text("\n".join(lines), encoding="utf-8")


def score(model, test, beam=None):
    output = model.translate(test.sources, test.direction, beam)
    return quick_scores(output, test.targets)["chrf++"]


def swapped_fit_worst(model, test):
    swapped = zip(test.sources, [*test.targets[1:], test.targets[0]], strict=True)
    misfits = model.misfits([*test.pairs, *swapped], test.direction)
    return max(misfits[: len(test.pairs)]) < min(misfits[len(test.pairs) :])
