"""A small task that any system can learn: the made-up pair of languages."""

from multitext.engines.material import Bitext, Direction, Material
from tests.languages import made_up_pairs

DIRECTION = Direction("qaa_Latn", "qab_Grek")


def bitext(count, seed, name="made up"):
    """Unlike `made_up_texts`, the target follows from the source: only its words are replaced."""
    pairs = [
        (" ".join(source), " ".join(target[j] for _, j in sorted(links)))
        for source, target, links in made_up_pairs(count, seed)
    ]
    return Bitext(name, DIRECTION, pairs)


def material(count=400):
    return Material([bitext(count, seed=0)], [bitext(20, seed=1)])


HELD_OUT = bitext(30, seed=2)
