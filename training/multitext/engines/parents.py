"""What a recipe takes over from the model that it fine-tunes."""

import hashlib
from pathlib import Path

import msgspec

from multitext.engines.model import MANIFEST, Parent, check_files, read_manifest
from multitext.engines.recipes import Recipe
from multitext.errors import RefusalError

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


def inherit(recipe: Recipe, parent: Recipe) -> Recipe:
    """The parent decides the network's shape, and the recipe how it goes on learning."""
    if not parent.kind.transfers or parent.kind.settings is not recipe.kind.settings:
        raise RefusalError(f"A {recipe.engine} model cannot start from a {parent.engine} model.")
    theirs = msgspec.to_builtins(parent.engine_settings())
    shape = {name: theirs[name] for name in SHAPE if name in theirs}
    return msgspec.structs.replace(recipe, settings=recipe.settings | shape)


def adopt(recipe: Recipe, folder: Path) -> tuple[Recipe, Parent]:
    """The recipe as it will be used, and what the manifest says of the parent."""
    manifest = read_manifest(folder)
    inherited = inherit(recipe, manifest.recipe)
    check_files(manifest, folder)
    digest = hashlib.sha256((folder / MANIFEST).read_bytes()).hexdigest()
    name = folder.resolve().name
    return inherited, Parent(name, manifest.recipe.name, manifest.directions, digest)
