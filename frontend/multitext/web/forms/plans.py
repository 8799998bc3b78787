"""What the form for a new experiment starts with."""

from collections.abc import Iterable, Mapping
from typing import Any

from multitext.engines.recipes import Recipe, recipe_named, recipe_names
from multitext.experiments.corpora import Corpus
from multitext.experiments.plans import FEWEST_PAIRS, Plan, Use, recipe_text
from multitext.web.forms.systems import OPTIONS


def usual(corpora: Iterable[Corpus], sizes: Mapping[str, int], wanted: str) -> dict[str, Any]:
    """The `wanted` corpus, or the largest project that has enough, or else the largest corpus."""

    def merit(corpus: Corpus) -> tuple[bool, bool, int]:
        size = sizes[corpus.name]
        return corpus.name == wanted, bool(corpus.edited) and size >= FEWEST_PAIRS, size

    for each in sorted(corpora, key=merit, reverse=True):
        if len(each.languages) > 1 and not each.is_evaluation:
            target = each.edited or each.languages[-1]
            source = next(code for code in each.languages if code != target)
            return {"sources": [source], "targets": [target], f"use:{each.name}": Use.TRAIN}
    return {}


def like(plan: Plan) -> dict[str, Any]:
    directions, listed = plan.directions, [e for e in plan.corpora if e.use != Use.PRETRAIN]
    both_ways = all(each.backwards in directions for each in directions)
    forward = [e for n, e in enumerate(directions) if e.backwards not in directions[:n]]
    return {
        "sources": [each.source for each in forward],
        "targets": [each.target for each in forward],
        "both_ways": both_ways,
        "max_minutes": plan.max_minutes,
        "parent": plan.parent,
        "pretrain": [each.corpus for each in plan.chosen_for(Use.PRETRAIN)],
        "pretrain_sources": [each.source for each in plan.pretraining],
        "pretrain_targets": [each.target for each in plan.pretraining],
        **_like_recipe(plan.recipe),
        **{f"use:{each.corpus}": each.use for each in listed},
        **{f"repeats:{each.corpus}": each.repeats for each in listed},
    }


def _like_recipe(recipe: Recipe) -> dict[str, Any]:
    options = {name: recipe.settings[name] for name in OPTIONS if name in recipe.settings}
    if recipe.name in recipe_names():
        ours = recipe_named(recipe.name)
        if (ours.settings | options, ours.seed) == (recipe.settings, recipe.seed):
            return {"recipe": recipe.name, **options}
    return {"recipe_text": recipe_text(recipe), **options}
