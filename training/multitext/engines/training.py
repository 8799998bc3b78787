"""Train a model of any kind into a folder."""

import os
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from multitext.engines.claiming import claimed
from multitext.engines.evaluation import check_scorable, evaluate
from multitext.engines.interface import Engine, Report, Run
from multitext.engines.material import Direction, Material
from multitext.engines.model import MANIFEST, Input, Manifest, Model, Result, checksums
from multitext.engines.recipes import Recipe
from multitext.errors import RefusalError


def train_model(recipe: Recipe, material: Material, folder: Path, run: Run) -> Model:
    """The manifest is written last, so a folder that has one is whole."""
    kind, settings, data = recipe.kind.engine, recipe.engine_settings(), _inputs(material)
    _check(recipe, material)
    with claimed(folder, run.checkpoints, msgspec.json.encode((recipe, run.seed, data))) as files:
        if seen := material.dev_pairs_seen:
            warning = f"The training data has text of {seen:,} dev pairs, so scores are too high."
            run.report(Report(f"{warning} `multitext corpus overlap` takes it out.", 0))
        trained = kind.train(settings, material, run)
        files.mkdir(parents=True)
        trained.save(files)

        run.report(Report("Scoring the saved model on the dev data.", 0.97))
        engine = kind.load(settings, files)
        manifest = Manifest(
            multitext=version("multitext"),
            recipe=msgspec.structs.replace(recipe, seed=run.seed),
            data=data,
            scores=[_score(engine, material, direction) for direction in material.directions],
            files=checksums(files),
        )
        (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))
    return Model(manifest, engine)


def is_assistant() -> bool:
    """Whether `torchrun` started this process beside a first one, which writes the model."""
    return "TORCHELASTIC_RUN_ID" in os.environ and os.environ["RANK"] != "0"


def assist(recipe: Recipe, material: Material, run: Run) -> None:
    if recipe.kind.is_neural:
        recipe.kind.engine.train(recipe.engine_settings(), material, run)


def _check(recipe: Recipe, material: Material) -> None:
    directions = {e.direction for e in (*material.train, *material.dev, *material.dictionaries)}
    if len(directions) > 1 and not recipe.kind.is_neural:
        raise RefusalError(f"A {recipe.engine} model has one direction. Train one for each.")
    useful = {each.target for each in directions}
    useful |= {each.source for each in directions if recipe.kind.is_neural}
    if useless := [each.language for each in material.mono if each.language not in useful]:
        raise RefusalError(f"This model has no use for monolingual text in {useless[0]}.")
    for each in material.dev:
        check_scorable("the dev data", chain.from_iterable(each.pairs))


def _score(engine: Engine[Any], material: Material, direction: Direction) -> Result:
    sources, references = zip(*material.dev_pairs(direction), strict=True)
    return Result(direction, evaluate(engine.translate(sources, direction), references))


def _inputs(material: Material) -> list[Input]:
    uses = {"train": material.train, "dev": material.dev, "dictionary": material.dictionaries}
    return [
        Input(each.name, use, each.direction, len(each.pairs), each.checksum, each.repeats)
        for use, bitexts in uses.items()
        for each in bitexts
    ] + [Input(m.name, "mono", [m.language], len(m.lines), m.checksum) for m in material.mono]
