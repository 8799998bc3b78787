"""Operators say which pretrained models organizations may load."""

from collections.abc import Sequence

from django.conf import settings

from multitext.engines.recipes import PRETRAINED, Recipe
from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded

# Each token has a logit for every piece: with NLLB's 256,000, it takes some 3 MB to learn from.
MAX_BATCH_TOKENS = 4096


def allowed_models() -> list[str]:
    return list(settings.PRETRAINED_MODELS)


def check_model(name: str, allowed: Sequence[str]) -> None:
    """Letter for letter, revision and all: anyone can open a pull request on a listed model."""
    if name not in allowed:
        raise RefusalError(
            worded(
                "This site does not offer the model {name}. Choose from {names}, or ask its "
                "operator.",
                name=name,
                names=", ".join(allowed),
            )
            if allowed
            else worded("This site does not offer the model {name}. Ask its operator.", name=name)
        )


def check_recipe(recipe: Recipe) -> None:
    if recipe.engine == PRETRAINED:
        check_model(recipe.settings["model"], allowed_models())
        if recipe.settings["batch_tokens"] > MAX_BATCH_TOKENS:
            raise RefusalError(
                worded(
                    "For a pretrained model, this site allows batch_tokens of {limit}. Raise "
                    "accumulation instead.",
                    limit=grouped(MAX_BATCH_TOKENS),
                )
            )
