"""Train a model of any kind into a folder."""

import os
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from multitext.engines.claiming import claimed
from multitext.engines.evaluation import evaluate
from multitext.engines.interface import Engine, Report, Run
from multitext.engines.material import Direction, Material
from multitext.engines.model import MANIFEST, Input, Manifest, Model, Result, checksums
from multitext.engines.outputs import check_scorable
from multitext.engines.parents import adopt
from multitext.engines.recipes import Recipe
from multitext.errors import RefusalError


def train_model(recipe: Recipe, material: Material, folder: Path, run: Run) -> Model:
    """The manifest is written last, so a folder that has one is whole."""
    _check(recipe, material, run)
    recipe, parent = adopt(recipe, run.parent) if run.parent else (recipe, None)
    kind, settings, data = recipe.kind.engine, recipe.engine_settings(), _inputs(material)
    plan = (recipe, run.seed, data, *([parent.sha256] if parent else []))
    with claimed(folder, run.checkpoints, msgspec.json.encode(plan)) as files:
        if seen := material.dev_pairs_seen:
            warning = f"The training data has text of {seen:,} dev pairs, so scores are too high."
            run.report(Report(f"{warning} `multitext corpus overlap` takes it out.", 0))
        trained = kind.train(settings, material, run)
        files.mkdir(parents=True)
        trained.save(files)

        engine, scores = kind.load(settings, files), list(map(Result, material.directions))
        if not recipe.kind.is_paid:
            run.report(Report("Scoring the saved model on the dev data.", 0.97))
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


def _check(recipe: Recipe, material: Material, run: Run) -> None:
    if recipe.engine_settings().learns:
        material.check_taught()
    _check_transfer(recipe, material, run)
    directions = {e.direction for e in (*material.train, *material.dev, *material.dictionaries)}
    if len(directions) > 1 and not recipe.kind.is_neural:
        raise RefusalError(f"A {recipe.engine} model has one direction. Train one for each.")
    if recipe.kind.edits and (across := [e for e in directions if e.source != e.target]):
        raise RefusalError(f"A post-editor stays in one language. It cannot learn {min(across)}.")
    useful = {each.target for each in directions}
    useful |= {each.source for each in directions if recipe.kind.is_neural}
    if useless := [each.language for each in material.mono if each.language not in useful]:
        raise RefusalError(f"This model has no use for monolingual text in {useless[0]}.")
    for each in (*material.dev, *material.parent_dev):
        check_scorable("the dev data", chain.from_iterable(each.pairs))


def _check_transfer(recipe: Recipe, material: Material, run: Run) -> None:
    has_pairs = bool(material.parent_train or material.parent_dev)
    if (has_pairs or run.parent or material.vocabulary) and not recipe.kind.transfers:
        raise RefusalError(
            f"A {recipe.engine} model has no parent and shares no vocabulary. "
            "Choose a Transformer or GRU recipe."
        )
    if run.parent and has_pairs:
        raise RefusalError("Give a parent model or a parent's data, but not both.")
    if has_pairs and not any(each.pairs for each in material.parent_train):
        raise RefusalError("The parent's training data has no segment with text on both sides.")


def _score(engine: Engine[Any], material: Material, direction: Direction) -> Result:
    sources, references = zip(*material.dev_pairs(direction), strict=True)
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
