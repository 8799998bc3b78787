"""A recipe is a TOML file that names an engine and its settings. Ours are beside this file."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

from multitext.engines.interface import Settings
from multitext.engines.registry import KINDS, Kind
from multitext.errors import RefusalError
from multitext.formats.arguments import lines_of
from multitext.languages.wording import grouped, worded

FOLDER = Path(__file__).parent
DEFAULT_RECIPE = "phrase-based"
PRETRAINED = "pretrained"
MAX_LENGTH = 100_000
SHAPE = (
    "encoder_layers",
    "decoder_layers",
    "width",
    "feed_forward",
    "heads",
    "bidirectional",
    "share_embeddings",
    "pieces",
    "vocabulary",
)


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: str = ""
    description: str = ""
    engine: str
    seed: Annotated[int, msgspec.Meta(ge=0, lt=2**32)] = 1
    settings: dict[str, Any] = {}

    @property
    def kind(self) -> Kind:
        return KINDS[self.engine]

    @property
    def learns(self) -> bool:
        return self.engine_settings().learns

    @property
    def is_tuned(self) -> bool:
        """Otherwise it needs no dev data: it is used as it is, or only prompted with examples."""
        return self.learns and not self.kind.is_paid

    def engine_settings(self) -> Settings:
        return msgspec.convert(self.settings, self.kind.settings)


def recipe_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def parse_recipe(text: str, name: str) -> Recipe:
    """Check a recipe whole, and spell out its defaults, so that a model records what it used."""
    if len(text) > MAX_LENGTH:
        raise RefusalError(
            worded(
                "The recipe {name} is longer than {limit} characters.",
                name=name,
                limit=grouped(MAX_LENGTH),
            )
        )
    try:
        recipe = msgspec.toml.decode(text, type=Recipe)
        if recipe.engine not in KINDS:
            raise RefusalError(
                worded(
                    "The engine of {name} must be one of {names}.",
                    name=name,
                    names=", ".join(KINDS),
                )
            )
        settings = msgspec.to_builtins(recipe.engine_settings())
    except (msgspec.DecodeError, RecursionError) as error:
        raise RefusalError(
            worded("The recipe {name} has a fault: {error}", name=name, error=error)
        ) from error
    return msgspec.structs.replace(recipe, name=recipe.name or name, settings=settings)


def recipe_named(name: str) -> Recipe:
    if name not in recipe_names():
        raise RefusalError(
            worded(
                "There is no recipe {name}. Choose from {names}.",
                name=name,
                names=", ".join(recipe_names()),
            )
        )
    return parse_recipe((FOLDER / f"{name}.toml").read_text("utf-8"), name)


def recipe_of(name: str) -> Recipe:
    """As a command names it: one of ours, or else a file."""
    if name in recipe_names() or not Path(name).is_file():
        return recipe_named(name)
    return parse_recipe("\n".join(lines_of(Path(name), "utf-8")), Path(name).stem)


def with_model(recipe: Recipe, name: str) -> Recipe:
    if recipe.engine != PRETRAINED:
        raise RefusalError(
            worded("The recipe {recipe} starts from no pretrained model.", recipe=recipe.name)
        )
    changed = msgspec.structs.replace(recipe, settings=recipe.settings | {"model": name})
    return parse_recipe(msgspec.toml.encode(changed).decode(), recipe.name)


def inherit(recipe: Recipe, parent: Recipe) -> Recipe:
    """The parent decides the network's shape, and the recipe how it goes on learning."""
    if not parent.kind.transfers or parent.kind.settings is not recipe.kind.settings:
        raise RefusalError(
            worded(
                "A {engine} model cannot start from a {parent} model.",
                engine=recipe.engine,
                parent=parent.engine,
            )
        )
    theirs = msgspec.to_builtins(parent.engine_settings())
    shape = {name: theirs[name] for name in SHAPE if name in theirs}
    return msgspec.structs.replace(recipe, settings=recipe.settings | shape)
