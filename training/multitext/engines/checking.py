"""Refuse what a kind of system cannot learn. This imports no scorer, so a page can ask at once."""

from collections.abc import Collection
from itertools import chain

from multitext.engines.material import Direction, Material
from multitext.engines.outputs import check_scorable
from multitext.engines.recipes import Recipe
from multitext.errors import RefusalError


def check_material(recipe: Recipe, material: Material, *, has_parent: bool) -> None:
    if recipe.is_tuned and material.without_dev:
        raise RefusalError(f"The recipe {recipe.name} needs dev data, for tuning and stopping.")
    if recipe.learns:
        material.check_taught()
    has_pairs = bool(material.parent_train or material.parent_dev)
    check_transfer(recipe, has_parent=has_parent, has_pairs=has_pairs)
    if material.vocabulary and not recipe.kind.transfers:
        raise RefusalError(f"A {recipe.engine} model shares no vocabulary.")
    if has_pairs and not any(each.pairs for each in material.parent_train):
        raise RefusalError("The parent's training data has no segment with text on both sides.")
    directions = {e.direction for e in (*material.train, *material.dev, *material.dictionaries)}
    directions.update(material.without_dev)
    check_directions(recipe, directions)
    useful = {each.target for each in directions}
    useful |= {each.source for each in directions if recipe.kind.is_neural}
    if useless := [each.language for each in material.mono if each.language not in useful]:
        raise RefusalError(f"This model has no use for monolingual text in {useless[0]}.")
    for each in (*material.dev, *material.parent_dev):
        check_scorable("the dev data", chain.from_iterable(each.pairs))


def check_directions(recipe: Recipe, directions: Collection[Direction]) -> None:
    if len(directions) > 1 and not recipe.kind.is_neural:
        raise RefusalError(f"A {recipe.engine} model has one direction. Train one for each.")
    if recipe.kind.edits and (across := [e for e in directions if e.source != e.target]):
        raise RefusalError(f"A post-editor stays in one language. It cannot learn {min(across)}.")


def check_transfer(recipe: Recipe, *, has_parent: bool, has_pairs: bool) -> None:
    """A network starts from a finished model, or learns a parent's related pairs first."""
    if (has_parent or has_pairs) and not recipe.kind.transfers:
        raise RefusalError(
            f"A {recipe.engine} model has no parent and no pretraining. Choose a Transformer or "
            "GRU recipe."
        )
    if has_parent and has_pairs:
        raise RefusalError("Give a parent model or related pairs to learn first, but not both.")
