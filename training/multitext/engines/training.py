"""Train a model of any kind into a folder."""

import os
import shutil
from importlib.metadata import version
from pathlib import Path

import msgspec

from multitext.engines.evaluation import evaluate
from multitext.engines.interface import Report, Run
from multitext.engines.material import Material
from multitext.engines.model import MANIFEST, Input, Manifest, Model, Result
from multitext.engines.recipes import Recipe
from multitext.errors import RefusalError

PLAN = "plan.json"


def train_model(recipe: Recipe, material: Material, folder: Path, run: Run) -> Model:
    """The manifest is written last, so a folder that has one is whole."""
    kind, settings, data = recipe.kind.engine, recipe.engine_settings(), _inputs(material)
    bitexts = (*material.train, *material.dev, *material.dictionaries)
    if len({each.direction for each in bitexts}) > 1 and not recipe.kind.is_neural:
        raise RefusalError(f"A {recipe.engine} model has one direction. Train one for each.")
    if (folder / MANIFEST).exists():
        raise RefusalError(f"{folder} holds a model already. Choose another folder.")
    _claim(run.checkpoints, msgspec.json.encode((recipe, run.seed, data)))

    trained = kind.train(settings, material, run)
    files = folder / "engine"
    shutil.rmtree(files, ignore_errors=True)
    files.mkdir(parents=True)
    trained.save(files)

    run.report(Report("Scoring the saved model on the dev data.", 0.97))
    engine, scores = kind.load(settings, files), []
    for direction in material.directions:
        sources, references = zip(*material.dev_pairs(direction), strict=True)
        scores.append(Result(direction, evaluate(engine.translate(sources, direction), references)))
    recipe = msgspec.structs.replace(recipe, seed=run.seed)
    manifest = Manifest(multitext=version("multitext"), recipe=recipe, data=data, scores=scores)
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))
    return Model(manifest, engine)


def is_assistant() -> bool:
    """Whether `torchrun` started this process beside a first one, which writes the model."""
    return "TORCHELASTIC_RUN_ID" in os.environ and os.environ["RANK"] != "0"


def assist(recipe: Recipe, material: Material, run: Run) -> None:
    if recipe.kind.is_neural:
        recipe.kind.engine.train(recipe.engine_settings(), material, run)


def _claim(checkpoints: Path, plan: bytes) -> None:
    """Resume only what was started with the same recipe, seed and data."""
    checkpoints.mkdir(parents=True, exist_ok=True)
    has_state = any(path.name != PLAN for path in checkpoints.iterdir())
    if has_state and (checkpoints / PLAN).read_bytes() != plan:
        raise RefusalError(
            f"{checkpoints} is from a run with another recipe, seed or data. "
            "Delete it, or choose another folder."
        )
    (checkpoints / PLAN).write_bytes(plan)


def _inputs(material: Material) -> list[Input]:
    uses = {"train": material.train, "dev": material.dev, "dictionary": material.dictionaries}
    return [
        Input(each.name, use, each.direction, len(each.pairs), each.checksum, each.repeats)
        for use, bitexts in uses.items()
        for each in bitexts
    ] + [Input(m.name, "mono", [m.language], len(m.lines), m.checksum) for m in material.mono]
