"""What an experiment is asked to do."""

from typing import Any

import msgspec
from django.db import models
from django.utils.translation import gettext_lazy as _

from multitext.engines.material import Direction
from multitext.engines.recipes import Recipe, parse_recipe, recipe_named, recipe_names

DEFAULT_MINUTES = 60
MAX_MINUTES = 48 * 60
MAX_DIRECTIONS = 24
MAX_CORPORA = 100
MAX_REPEATS = 20
MOST_SCORED = 10_000
HOLD_OUT_ONE_IN = 20
FEWEST_PAIRS = HOLD_OUT_ONE_IN + 1
"""From which both a test and a dev segment can be held out."""
UPLOADED = Recipe(name="uploaded", engine="upload", description="Another system's output.")
"""Stands for the recipe of a system that the site only scores. No engine has this name."""
UNEDITED = "unedited"
"""The `use` of a post-editor's row of scores for its test sources, as they are."""


class Use(models.TextChoices):
    TRAIN = "train", _("Training")
    DEV = "dev", _("Tuning (dev)")
    TEST = "test", _("Test")
    MONO = "mono", _("Monolingual text")
    DICTIONARY = "dictionary", _("Word list")
    PRETRAIN = "pretrain", _("Pretraining")


class Choice(msgspec.Struct, frozen=True):
    corpus: str
    """Such as `dataset:seed`, `project:nko`, `release:nko/v1` or `glossary`."""
    use: str
    repeats: int = 1


class Plan(msgspec.Struct, frozen=True):
    recipe: Recipe
    directions: list[Direction]
    corpora: list[Choice]
    max_minutes: int = DEFAULT_MINUTES
    parent: str = ""
    """The name of an experiment whose model is fine-tuned."""
    pretraining: list[Direction] = []
    """Related directions, which are learned first from the `pretrain` corpora."""

    @property
    def has_dev_data(self) -> bool:
        return self.recipe.is_tuned or bool(self.chosen_for(Use.DEV))

    @property
    def is_upload(self) -> bool:
        return self.recipe.engine == UPLOADED.engine

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(language for each in self.directions for language in each))

    @property
    def mono_languages(self) -> list[str]:
        """Only a neural system learns from text in a source language."""
        targets = dict.fromkeys(each.target for each in self.directions)
        return self.languages if self.recipe.kind.is_neural else list(targets)

    def directions_for(self, use: str) -> list[Direction]:
        return self.pretraining if use == Use.PRETRAIN else self.directions

    def chosen_for(self, use: str) -> list[Choice]:
        return [each for each in self.corpora if each.use == use]

    def as_json(self) -> Any:
        return msgspec.json.decode(msgspec.json.encode(self))


def recipes() -> list[Recipe]:
    return [recipe_named(name) for name in recipe_names()]


def choose_recipe(name: str, own_text: str = "") -> Recipe:
    return parse_recipe(own_text, "custom") if own_text.strip() else recipe_named(name)


def recipe_text(recipe: Recipe) -> str:
    return msgspec.toml.encode(recipe).decode()
