"""Score a pretrained model from English to Ligurian, before and after fine-tuning.

python -m benchmarks.pretrained CORPORA FOLDER [--recipe NAME|FILE] [--steps N] [--test N]

The Seed's last lines are the test data, and those before them the dev data, so that all but two
articles are on one side only.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import msgspec

from multitext.engines.commands.evaluate import describe
from multitext.engines.commands.files import bitext_of
from multitext.engines.commands.train import show
from multitext.engines.evaluation import evaluate
from multitext.engines.interface import Run
from multitext.engines.material import Direction, Material
from multitext.engines.model import MANIFEST, load_model
from multitext.engines.recipes import recipe_of
from multitext.engines.training import train_model

DIRECTION = Direction("eng_Latn", "lij_Latn")
DEV, TEST = 50, 500


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--recipe", default="fine-tune-cpu")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--test", type=int, default=TEST)
    options = parser.parse_args()
    paths = [options.corpora / "nllb-seed/eng_Latn", options.corpora / "corrected/lij_Latn"]
    seed = bitext_of(paths, DIRECTION, "utf-8")
    cuts = (slice(-DEV - TEST), slice(-DEV - TEST, -TEST), slice(-options.test, None))
    train, dev, test = (replace(seed, pairs=seed.pairs[each]) for each in cuts)
    print("The source, copied", describe(evaluate(test.sources, test.targets)), sep="\n")

    recipe = recipe_of(options.recipe)
    for name, steps in (("before", 0), ("after", options.steps or recipe.settings["steps"])):
        start, folder = time.process_time(), options.folder / name
        if not (folder / MANIFEST).exists():
            changed = msgspec.structs.replace(recipe, settings=recipe.settings | {"steps": steps})
            run = Run(folder / "checkpoints", recipe.seed, report=show)
            train_model(changed, Material([train], [dev]), folder, run)
        trained = time.process_time()
        output = load_model(folder).translate(test.sources, DIRECTION)
        print(name.title(), describe(evaluate(output, test.targets)), output[0], sep="\n")
        print(
            f"CPU seconds: {trained - start:.0f} to train, "
            f"{time.process_time() - trained:.0f} to translate and score.",
            flush=True,
        )


if __name__ == "__main__":
    main()
