"""A model is a folder: `model.json`, which says how it was made, and its engine's files."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from multitext.engines.evaluation import Scores
from multitext.engines.interface import Engine
from multitext.engines.material import Direction, Pair
from multitext.engines.recipes import Recipe
from multitext.engines.registry import KINDS
from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded

MANIFEST = "model.json"
ENGINE = "engine"
FORMAT = 1
MAX_BEAM = 1000


class Input(msgspec.Struct, frozen=True):
    name: str
    use: str
    """Such as `train`, `back-translated`, `dev`, `mono`, `dictionary` or `parent-train`."""
    languages: Sequence[str]
    segments: int
    sha256: str
    repeats: int = 1


class Result(msgspec.Struct, frozen=True):
    direction: Direction
    dev: Scores | None = None
    """A paid system has none, nor has one that was given no dev data."""
    copied: Scores | None = None
    """Within one language: what the dev sources score as they are."""


class Parent(msgspec.Struct, frozen=True):
    """The model that was fine-tuned."""

    name: str
    recipe: str
    directions: list[Direction]
    sha256: str
    """Of its manifest, which has the sums of its files."""


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    multitext: str
    recipe: Recipe
    data: list[Input]
    scores: list[Result]
    parent: Parent | None = None
    files: dict[str, str] = {}
    """The SHA-256 of each of the engine's files."""

    @property
    def directions(self) -> list[Direction]:
        return [each.direction for each in self.scores]


@dataclass(frozen=True)
class Model:
    manifest: Manifest
    engine: Engine[Any]

    def translate(
        self, lines: Sequence[str], direction: Direction, beam: int | None = None
    ) -> list[str]:
        """A line for each line. A blank one stays empty."""
        self._check(direction)
        if beam is not None and not 1 <= beam <= MAX_BEAM:
            raise RefusalError(worded("A beam is from 1 to {limit} wide.", limit=grouped(MAX_BEAM)))
        texts = list(dict.fromkeys(line for line in lines if line.strip()))
        found = dict(zip(texts, self.engine.translate(texts, direction, beam), strict=True))
        return [found.get(line, "") for line in lines]

    def misfits(self, pairs: Sequence[Pair], direction: Direction) -> list[float]:
        """How badly each pair fits the model. Higher is worse."""
        self._check(direction)
        return self.engine.misfits(pairs, direction)

    def _check(self, direction: Direction) -> None:
        if direction not in self.manifest.directions:
            known = ", ".join(each.label for each in self.manifest.directions)
            raise RefusalError(
                worded(
                    "This model does not translate from {source} to {target}. Its directions: "
                    "{known}.",
                    source=direction.source,
                    target=direction.target,
                    known=known,
                )
            )


def read_manifest(folder: Path) -> Manifest:
    try:
        manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
    except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise RefusalError(
            worded("{folder} holds no finished model: {error}", folder=folder, error=error)
        ) from error
    if manifest.format > FORMAT or manifest.recipe.engine not in KINDS:
        raise RefusalError(
            worded(
                "{folder} needs multitext {version} or newer.",
                folder=folder,
                version=manifest.multitext,
            )
        )
    return manifest


def load_model(folder: Path) -> Model:
    manifest = read_manifest(folder)
    check_files(manifest, folder)
    recipe = manifest.recipe
    return Model(manifest, recipe.kind.engine.load(recipe.engine_settings(), folder / ENGINE))


def check_files(manifest: Manifest, folder: Path) -> None:
    found = checksums(folder / ENGINE)
    if damaged := [name for name, each in manifest.files.items() if found.get(name) != each]:
        raise RefusalError(
            worded(
                "{file} is missing or damaged. Copy the model again.",
                file=folder / ENGINE / damaged[0],
            )
        )


def checksums(folder: Path) -> dict[str, str]:
    found = {}
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256")
        found[path.relative_to(folder).as_posix()] = digest.hexdigest()
    return found
