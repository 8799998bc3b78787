"""Refuse what a kind of system cannot learn. This imports no scorer, so a page can ask at once."""

from collections.abc import Collection
from itertools import chain

from multitext.engines.material import Direction, Material
from multitext.engines.outputs import check_scorable
from multitext.engines.recipes import Recipe
from multitext.errors import RefusalError
from multitext.languages.wording import worded


def check_material(recipe: Recipe, material: Material, *, has_parent: bool) -> None:
    if recipe.is_tuned and material.without_dev:
        raise RefusalError(
            worded(
                "The recipe {recipe} needs dev data, for tuning and stopping.", recipe=recipe.name
            )
        )
    if recipe.learns:
        material.check_taught()
    has_pairs = bool(material.parent_train or material.parent_dev)
    check_transfer(recipe, has_parent=has_parent, has_pairs=has_pairs)
    if material.vocabulary and not recipe.kind.transfers:
        raise RefusalError(
            worded(
                "A {engine} model cannot take another model's vocabulary. Choose a "
                "Transformer or GRU recipe.",
                engine=recipe.engine,
            )
        )
    if has_pairs and not any(each.pairs for each in material.parent_train):
        raise RefusalError(
            worded("The parent's training data has no segment with text on both sides.")
        )
    directions = {e.direction for e in (*material.train, *material.dev, *material.dictionaries)}
    directions.update(material.without_dev)
    check_directions(recipe, directions)
    useful = {each.target for each in directions}
    useful |= {each.source for each in directions if recipe.kind.is_neural}
    if useless := [each.language for each in material.mono if each.language not in useful]:
        raise RefusalError(
            worded("This model has no use for monolingual text in {language}.", language=useless[0])
        )
    for each in (*material.dev, *material.parent_dev):
        check_scorable(each.name, chain.from_iterable(each.pairs))


def check_directions(recipe: Recipe, directions: Collection[Direction]) -> None:
    if len(directions) > 1 and not recipe.kind.is_neural:
        raise RefusalError(
            worded("A {engine} model has one direction. Train one for each.", engine=recipe.engine)
        )
    if recipe.kind.edits and (across := [e for e in directions if e.source != e.target]):
        raise RefusalError(
            worded(
                "A post-editor stays in one language. It cannot learn to translate {source} "
                "to {target}.",
                source=min(across).source,
                target=min(across).target,
            )
        )


def check_transfer(recipe: Recipe, *, has_parent: bool, has_pairs: bool) -> None:
    """A network starts from a finished model, or learns a parent's related pairs first."""
    if (has_parent or has_pairs) and not recipe.kind.transfers:
        raise RefusalError(
            worded(
                "A {engine} model has no parent and no pretraining. Choose a Transformer or GRU "
                "recipe.",
                engine=recipe.engine,
            )
        )
    if has_parent and has_pairs:
        raise RefusalError(
            worded("Give a parent model or related pairs to learn first, but not both.")
        )
