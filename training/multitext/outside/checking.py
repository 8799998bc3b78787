"""Refuse a recipe that may send nothing, before its job starts. Other engines' recipes pass."""

import msgspec

from multitext.engines.llm.settings import MOST_REQUESTS, PromptSettings
from multitext.engines.recipes import Recipe
from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded
from multitext.outside.queries import usable_grant


def check_recipe(recipe: Recipe) -> None:
    if isinstance(settings := recipe.engine_settings(), PromptSettings):
        usable_grant(settings.endpoint)


def with_endpoint(recipe: Recipe, name: str = "", max_requests: int | None = None) -> Recipe:
    """Name the endpoint in the recipe, so that its model never moves to another."""
    if not isinstance(settings := recipe.engine_settings(), PromptSettings):
        return recipe
    budget = settings.max_requests if max_requests is None else max_requests
    if not 1 <= budget <= MOST_REQUESTS:
        raise RefusalError(
            worded("A budget is from 1 to {limit} requests.", limit=grouped(MOST_REQUESTS))
        )
    chosen = {"endpoint": str(usable_grant(name or settings.endpoint)), "max_requests": budget}
    return msgspec.structs.replace(recipe, settings=recipe.settings | chosen)
