"""Operators say which pretrained models organizations may load."""

from django.conf import settings

from multitext.errors import RefusalError


def allowed_models() -> list[str]:
    return list(settings.PRETRAINED_MODELS)


def check_model(name: str) -> None:
    """Letter for letter, revision and all: anyone can open a pull request on a listed model."""
    if name not in (allowed := allowed_models()):
        choice = f"Choose from {', '.join(allowed)}, or ask" if allowed else "Ask"
        raise RefusalError(f"This site does not offer the model {name}. {choice} its operator.")
