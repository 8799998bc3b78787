"""What the runs on NLLB-Seed share: its split, and a model's training and scores."""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import msgspec

from multitext.engines.commands.evaluate import describe
from multitext.engines.commands.train import show
from multitext.engines.evaluation import evaluate, significance
from multitext.engines.interface import Run
from multitext.engines.model import MANIFEST, load_model
from multitext.engines.recipes import recipe_of
from multitext.engines.training import train_model

DEV, TEST = 200, 500


def parse_options(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("folder", type=Path)
    return parser.parse_args()


def split(bitext):
    """Training, dev and test data. Runs of lines keep most articles within one part."""
    cuts = (slice(-DEV - TEST), slice(-DEV - TEST, -TEST), slice(-TEST, None))
    return [replace(bitext, pairs=bitext.pairs[each]) for each in cuts]


def trained(recipe, material, folder, **changes):
    """A finished model is loaded, and an unfinished one resumed."""
    if not (folder / MANIFEST).exists():
        start, recipe = time.process_time(), recipe_of(recipe)
        recipe = msgspec.structs.replace(recipe, settings=recipe.settings | changes)
        train_model(recipe, material, folder, Run(folder / "checkpoints", recipe.seed, report=show))
        print(f"{folder.name} took {time.process_time() - start:.0f} CPU seconds.", flush=True)
    return load_model(folder)


def compare(outputs, references):
    """Print each output's scores, and its p-values against the first."""
    first, *others = outputs.values()
    p_values = [{}, *significance(first, others, references)]
    for (name, output), against_first in zip(outputs.items(), p_values, strict=True):
        print(f"\n{name}\n{describe(evaluate(output, references))}")
        for metric, p_value in against_first.items():
            print(f"{metric} against the first: p = {p_value:.3f}", flush=True)
