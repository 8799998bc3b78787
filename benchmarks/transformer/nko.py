"""Train from English to Nko and score on FLORES devtest. Run it again to resume.

python -m benchmarks.transformer.nko CORPORA FOLDER [--eole PYTHON] [--joey PYTHON]

With peers, the training speeds are compared first. The minutes count over all runs.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.transformer import speed
from multitext.engines.commands.evaluate import describe
from multitext.engines.commands.files import bitext_of
from multitext.engines.commands.train import show
from multitext.engines.evaluation import evaluate
from multitext.engines.interface import Run
from multitext.engines.material import Bitext, Direction, Material, Monotext
from multitext.engines.model import MANIFEST, load_model
from multitext.engines.recipes import recipe_of
from multitext.engines.training import train_model
from tests.real.files import lines_of

DIRECTION = Direction(*speed.LANGUAGES)
# Of all the corpora, only NLLB-Seed is prose like that of FLORES.
SEED_REPEATS = 3


def bitext(pattern):
    return bitext_of([Path(str(pattern).format(code)) for code in DIRECTION], DIRECTION, "utf-8")


def material_of(corpora, with_lexicon):
    nicolingua = corpora / "nicolingua"
    train = [replace(bitext(corpora / "nllb-seed/{}"), repeats=SEED_REPEATS)]
    train += [bitext(path.with_suffix(".{}")) for path in sorted(nicolingua.glob("*.eng_Latn"))]
    paths = sorted(nicolingua.glob("*monolingual*"))
    mono = [Monotext(path.name, DIRECTION.target, lines_of(path)) for path in paths]
    words = [tuple(line.split("\t")) for line in lines_of(corpora / "lexicons/en_bm-Nkoo.tsv")]
    lexicons = [Bitext("en_bm-Nkoo.tsv", DIRECTION, words)] if with_lexicon else []
    return Material(train, [bitext(corpora / "flores-dev/{}.dev")], mono, lexicons)


def train(options, clock):
    """The clock keeps the seconds up to the last checkpoint, since later work is done again."""
    start = time.monotonic() - (float(clock.read_text()) if clock.exists() else 0)

    def note_time():
        clock.write_text(str(time.monotonic() - start))

    recipe, deadline = recipe_of(options.recipe), start + 60 * options.minutes
    run = Run(options.folder / "checkpoints", recipe.seed, deadline, show, note_time)
    train_model(recipe, material_of(options.corpora, options.lexicon), options.folder, run)


def main():
    speed.add_options(parser := argparse.ArgumentParser(description=__doc__))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--recipe", default="best")
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--lexicon", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    speeds, clock = options.folder / "speed.md", options.folder / "seconds"
    if options.eole or options.joey:
        if not speeds.exists():
            speeds.write_text("\n".join(speed.compare(options)))
        print(speeds.read_text(), flush=True)
    if not (options.folder / MANIFEST).exists():
        train(options, clock)
        print(f"Trained for {float(clock.read_text()) / 60:.1f} minutes.")
    test = bitext(options.corpora / "flores-devtest/{}.devtest")
    output = load_model(options.folder).translate(test.sources, DIRECTION)
    print(describe(evaluate(output, test.targets)))
    print("The paper's best: 30.83 chrF++ and 6.58 BLEU.")


if __name__ == "__main__":
    main()
