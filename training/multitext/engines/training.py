"""Train a model of any kind into a folder."""

import os
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec

from multitext.engines.checking import check_material
from multitext.engines.claiming import claimed
from multitext.engines.evaluation import evaluate
from multitext.engines.interface import Engine, Report, Run
from multitext.engines.material import Direction, Material
from multitext.engines.model import MANIFEST, Input, Manifest, Model, Result, checksums
from multitext.engines.parents import adopt
from multitext.engines.recipes import Recipe
from multitext.languages.wording import worded, worded_plural


def train_model(recipe: Recipe, material: Material, folder: Path, run: Run) -> Model:
    """The manifest is written last, so a folder that has one is whole."""
    check_material(recipe, material, has_parent=bool(run.parent))
    recipe, parent = adopt(recipe, run.parent) if run.parent else (recipe, None)
    kind, settings, data = recipe.kind.engine, recipe.engine_settings(), _inputs(material)
    plan = (recipe, run.seed, data, *([parent.sha256] if parent else []))
    with claimed(folder, run.checkpoints, msgspec.json.encode(plan)) as files:
        for warning in _warnings(recipe, material):
            run.report(Report(warning, 0))
        trained = kind.train(settings, material, run)
        files.mkdir(parents=True)
        trained.save(files)

        engine, scores = kind.load(settings, files), list(map(Result, material.directions))
        if material.dev and not recipe.kind.is_paid:
            run.report(Report(worded("Scoring the saved model on the dev data."), 0.97))
            scores = [_score(engine, material, direction) for direction in material.directions]
        manifest = Manifest(
            multitext=version("multitext"),
            recipe=msgspec.structs.replace(recipe, seed=run.seed),
            data=data,
            scores=scores,
            parent=parent,
            files=checksums(files),
        )
        (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))
    return Model(manifest, engine)


def is_assistant() -> bool:
    """Whether `torchrun` started this process beside a first one, which writes the model."""
    return "TORCHELASTIC_RUN_ID" in os.environ and os.environ["RANK"] != "0"


def assist(recipe: Recipe, material: Material, run: Run) -> None:
    if recipe.kind.is_neural:
        recipe = adopt(recipe, run.parent)[0] if run.parent else recipe
        recipe.kind.engine.train(recipe.engine_settings(), material, run)


def _warnings(recipe: Recipe, material: Material) -> Iterator[str]:
    if material.train and not recipe.learns:
        yield worded(
            "The recipe {recipe} learns nothing, so the training data is not used.",
            recipe=recipe.name,
        )
    elif seen := material.dev_pairs_seen:
        yield (
            worded_plural(
                "The training data has text of {count} dev pair, so scores are too high. "
                "`multitext corpus overlap` takes it out.",
                "The training data has text of {count} dev pairs, so scores are too high. "
                "`multitext corpus overlap` takes it out.",
                seen,
            )
        )


def _score(engine: Engine[Any], material: Material, direction: Direction) -> Result:
    if not (pairs := material.dev_pairs(direction)):
        return Result(direction)
    sources, references = zip(*pairs, strict=True)
    copied = evaluate(sources, references) if direction.source == direction.target else None
    return Result(direction, evaluate(engine.translate(sources, direction), references), copied)


def _inputs(material: Material) -> list[Input]:
    uses = {
        "train": [each for each in material.train if not each.is_back_translated],
        "back-translated": [each for each in material.train if each.is_back_translated],
        "dev": material.dev,
        "dictionary": material.dictionaries,
        "parent-train": material.parent_train,
        "parent-dev": material.parent_dev,
    }
    return [
        Input(each.name, use, each.direction, len(each.pairs), each.checksum, each.repeats)
        for use, bitexts in uses.items()
        for each in bitexts
    ] + [
        Input(each.name, use, [each.language], len(each.lines), each.checksum)
        for use, texts in {"mono": material.mono, "vocabulary": material.vocabulary}.items()
        for each in texts
    ]
