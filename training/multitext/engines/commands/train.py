import math
import shutil
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import click
import msgspec

from multitext.engines.commands.evaluate import describe
from multitext.engines.commands.files import FOLDER
from multitext.engines.commands.marked import marked_bitexts_of
from multitext.engines.interface import Report, Run
from multitext.engines.material import Bitext, Direction, Material, Monotext
from multitext.engines.model import read_manifest
from multitext.engines.recipes import (
    DEFAULT_RECIPE,
    Recipe,
    recipe_named,
    recipe_names,
    recipe_of,
    with_model,
)
from multitext.engines.training import assist, is_assistant, train_model
from multitext.formats.arguments import FILE, encoding_option, lines_of
from multitext.languages.codes import parse_code

Files = Sequence[tuple[Path, Path]]
pairs_option = partial(click.option, type=(FILE, FILE), multiple=True, metavar="SOURCE TARGET")
OtherFiles = Sequence[tuple[str, str, Path, Path]]
others_option = partial(
    click.option, type=(str, str, FILE, FILE), multiple=True, metavar="LANG LANG SOURCE TARGET"
)
Texts = Sequence[tuple[str, Path]]
texts_option = partial(click.option, type=(str, FILE), multiple=True, metavar="LANG FILE")


@click.command()
@click.option("--recipe", metavar="NAME|FILE", help=f"Or else the parent's, or {DEFAULT_RECIPE}.")
@click.option("--model", help="A pretrained one, for the recipe's: OWNER/MODEL or ./FOLDER.")
@click.option("--source", required=True, metavar="LANG")
@click.option("--target", required=True, metavar="LANG")
@click.option("--output", required=True, type=FOLDER, help="An unfinished run in it is resumed.")
@pairs_option("--train", help="Given twice, a pair of files counts twice.")
@pairs_option("--dev", help="For tuning and stopping. An LLM, or a model as it is, needs none.")
@pairs_option("--dictionary", help="A word list.")
@others_option("--also-train", help="Pairs in another direction, for a neural model.")
@others_option("--also-dev", help="The model translates in each direction that has dev data.")
@click.option("--both-ways", is_flag=True, help="Use every pair of files backwards too.")
@click.option("--mono", type=FILE, multiple=True, help="More text in the target language.")
@texts_option("--also-mono", help="For a neural model.")
@click.option("--parent", type=FOLDER, help="A finished model to fine-tune.")
@others_option("--parent-train", help="Related pairs to learn first, with a shared vocabulary.")
@others_option("--parent-dev", help="By default, held out of --parent-train.")
@texts_option("--vocabulary-text", help="Only for the vocabulary, to prepare for fine-tuning.")
@click.option("--max-minutes", type=click.FloatRange(0, min_open=True), default=math.inf)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), help="In place of the recipe's.")
@encoding_option
def train(
    recipe: str | None,
    model: str | None,
    source: str,
    target: str,
    output: Path,
    train: Files,
    dev: Files,
    dictionary: Files,
    also_train: OtherFiles,
    also_dev: OtherFiles,
    both_ways: bool,
    mono: Sequence[Path],
    also_mono: Texts,
    parent: Path | None,
    parent_train: OtherFiles,
    parent_dev: OtherFiles,
    vocabulary_text: Texts,
    max_minutes: float,
    seed: int | None,
    encoding: str,
) -> None:
    """Train a model on line files, and print its dev scores."""
    deadline = time.monotonic() + 60 * max_minutes
    direction = Direction(parse_code(source), parse_code(target))
    if both_ways and direction.source == direction.target:
        raise click.UsageError("Within one language, --both-ways would teach undoing the edits.")
    checked = _chosen(recipe, model, parent)

    def read(files: Files, others: OtherFiles = ()) -> list[Bitext]:
        counted = Counter((each, direction) for each in files)
        counted.update((each[2:], Direction(*map(parse_code, each[:2]))) for each in others)
        found = [
            replace(bitext, repeats=count)
            for each, count in counted.items()
            for bitext in marked_bitexts_of(*each, encoding)
        ]
        return found + [each.backwards for each in found if both_ways]

    def read_texts(files: Texts) -> list[Monotext]:
        return [Monotext(p.name, parse_code(code), lines_of(p, encoding)) for code, p in files]

    material = Material(
        train=read(train, also_train),
        dev=read(dev, also_dev),
        mono=read_texts([*((target, each) for each in mono), *also_mono]),
        dictionaries=read(dictionary),
        parent_train=read((), parent_train),
        parent_dev=read((), parent_dev),
        vocabulary=read_texts(vocabulary_text),
        without_dev=[] if dev else [direction, *[direction.backwards] * both_ways],
    )
    seed = checked.seed if seed is None else seed
    run = Run(output / "checkpoints", seed, deadline, show, parent=parent)
    if is_assistant():
        assist(checked, material, run)
        return
    manifest = train_model(checked, material, output, run).manifest
    shutil.rmtree(run.checkpoints)
    for result in manifest.scores:
        if result.dev:
            click.echo(f"{result.direction}, on the dev data\n{describe(result.dev)}")
        if copied := result.copied:
            click.echo(f"Copying scores {copied.bleu:.2f} BLEU and {copied.chrf:.2f} chrF++.")


@click.command()
@click.argument("name", required=False)
def recipes(name: str | None) -> None:
    """List the recipes, or print one to start your own from."""
    if name:
        click.echo(msgspec.toml.encode(recipe_of(name)), nl=False)
    for each in [] if name else recipe_names():
        click.echo(f"{each:20}{recipe_named(each).description}")


def _chosen(name: str | None, model: str | None, parent: Path | None) -> Recipe:
    if parent and not name:
        recipe = read_manifest(parent).recipe
    else:
        recipe = recipe_of(name or DEFAULT_RECIPE)
    return with_model(recipe, model) if model else recipe


def show(report: Report) -> None:
    figures = ", ".join(f"{name} {value:.2f}" for name, value in report.figures.items())
    click.echo(f"{report.progress:4.0%} {report.message} {figures}".rstrip(), err=True)
