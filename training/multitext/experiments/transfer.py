"""An experiment may start from an earlier one's model, or from related pairs of languages."""

from multitext.engines.checking import check_transfer
from multitext.engines.recipes import Recipe, inherit
from multitext.errors import RefusalError
from multitext.experiments import queries
from multitext.experiments.models import Experiment
from multitext.experiments.plans import Plan, Use
from multitext.languages.wording import worded


def with_parent(plan: Plan) -> Recipe:
    """The recipe as it will be used: a parent decides the network's size."""
    recipe, has_pairs = plan.recipe, plan.pretraining or plan.chosen_for(Use.PRETRAIN)
    check_transfer(recipe, has_parent=bool(plan.parent), has_pairs=bool(has_pairs))
    if has_pairs and not plan.pretraining:
        raise RefusalError(worded("Choose the directions of the pretraining data."))
    if not plan.parent:
        return recipe
    if not (parent := queries.with_models().filter(slug=plan.parent).first()):
        raise RefusalError(worded("There is no finished model named {parent}.", parent=plan.parent))
    return inherit(recipe, parent.plan.recipe)


def parents() -> list[Experiment]:
    return [each for each in queries.with_models() if each.plan.recipe.kind.transfers]


def check_not_awaited(parent: Experiment) -> None:
    """A run fetches its parent's model anew whenever it starts or resumes."""
    if child := Experiment.objects.filter(asked__parent=parent.slug, model="").first():
        raise RefusalError(
            worded(
                "{child} starts from {parent}. Finish or delete {child} first.",
                child=child,
                parent=parent,
            )
        )
