"""The recipes that an organization is offered, and what a person may set over one."""

from multitext.engines.recipes import PRETRAINED, Recipe, with_model
from multitext.errors import RefusalError
from multitext.experiments import pretrained
from multitext.experiments.plans import recipes
from multitext.languages.wording import worded
from multitext.outside.checking import with_endpoint
from multitext.outside.queries import usable_endpoints


def endpoint_names() -> list[str]:
    return list(usable_endpoints().values_list("name", flat=True))


def offered_recipes() -> list[Recipe]:
    """Without those that lack a model from the operator, or an endpoint that an owner turned on."""
    has_models, has_endpoints = bool(pretrained.allowed_models()), bool(endpoint_names())
    return [
        each
        for each in recipes()
        if (has_models or each.engine != PRETRAINED) and (has_endpoints or not each.kind.is_paid)
    ]


def with_options(
    recipe: Recipe, model: str = "", endpoint: str = "", max_requests: int | None = None
) -> Recipe:
    if (endpoint or max_requests is not None) and not recipe.kind.is_paid:
        raise RefusalError(
            worded("The recipe {recipe} asks no endpoint, and has no budget.", recipe=recipe.name)
        )
    recipe = with_model(recipe, model) if model else recipe
    return with_endpoint(recipe, endpoint, max_requests)
