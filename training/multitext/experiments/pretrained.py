"""Operators say which pretrained models organizations may load."""

from collections.abc import Sequence

from django.conf import settings

from multitext.engines.recipes import PRETRAINED, Recipe
from multitext.errors import RefusalError

# Each token has a logit for every piece: with NLLB's 256,000, it takes some 3 MB to learn from.
MAX_BATCH_TOKENS = 4096


def allowed_models() -> list[str]:
    return list(settings.PRETRAINED_MODELS)


def check_model(name: str, allowed: Sequence[str]) -> None:
    """Letter for letter, revision and all: anyone can open a pull request on a listed model."""
    if name not in allowed:
        choice = f"Choose from {', '.join(allowed)}, or ask" if allowed else "Ask"
        raise RefusalError(f"This site does not offer the model {name}. {choice} its operator.")


def check_recipe(recipe: Recipe) -> None:
    if recipe.engine == PRETRAINED:
        check_model(recipe.settings["model"], allowed_models())
        if recipe.settings["batch_tokens"] > MAX_BATCH_TOKENS:
            raise RefusalError(
                f"For a pretrained model, this site allows batch_tokens of {MAX_BATCH_TOKENS:,}. "
                "Raise accumulation instead."
            )
