"""Score a pretrained model from English to Ligurian, before and after fine-tuning.

python -m benchmarks.pretrained CORPORA FOLDER [--recipe NAME|FILE] [--steps N] [--test N]

The Seed's last lines are the test data, and those before them the dev data, so that all but two
articles are on one side only.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.neural.runs import trained
from multitext.engines.commands.evaluate import describe
from multitext.engines.commands.files import bitext_of
from multitext.engines.evaluation import evaluate
from multitext.engines.material import Direction, Material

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

    for name, steps in {"before": 0, "after": options.steps}.items():
        changes = {} if steps is None else {"steps": steps}
        model = trained(options.recipe, Material([train], [dev]), options.folder / name, **changes)
        start, output = time.process_time(), model.translate(test.sources, DIRECTION)
        print(name.title(), describe(evaluate(output, test.targets)), output[0], sep="\n")
        print(f"{time.process_time() - start:.0f} CPU seconds to translate and score.", flush=True)


if __name__ == "__main__":
    main()
