"""The finished model that a run fine-tunes."""

import hashlib
from pathlib import Path

from multitext.engines.model import MANIFEST, Parent, check_files, read_manifest
from multitext.engines.recipes import Recipe, inherit


def adopt(recipe: Recipe, folder: Path) -> tuple[Recipe, Parent]:
    """The recipe as it will be used, and what the manifest says of the parent."""
    manifest = read_manifest(folder)
    inherited = inherit(recipe, manifest.recipe)
    check_files(manifest, folder)
    digest = hashlib.sha256((folder / MANIFEST).read_bytes()).hexdigest()
    name = folder.resolve().name
    return inherited, Parent(name, manifest.recipe.name, manifest.directions, digest)
