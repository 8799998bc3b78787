"""Decoding beside transformers' `generate`: the same weights, pieces and beam, on one thread.

python -m benchmarks.transformer.decoding CORPORA MODEL --transformers PYTHON
"""

import argparse
import json
import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from multitext.engines.evaluation import quick_scores
from multitext.engines.model import load_model
from multitext.engines.neural.lines import Translator
from multitext.engines.neural.weights import WEIGHTS
from tests.real.files import lines_of


def generate(python, model, lines, direction):
    """The peer is given the searches that our own translation would make."""
    engine, searches = model.engine, []

    def note(sources, limit):
        searches.append((sources, limit))
        return [[] for _ in sources]

    Translator(engine.settings, engine.vocabulary, note)(lines, direction)
    job = {"settings": model.manifest.recipe.settings, "weights": str(engine.folder / WEIGHTS)}
    with TemporaryDirectory() as folder:
        paths = Path(folder, "job"), Path(folder, "answer")
        paths[0].write_text(json.dumps(job | {"searches": searches}))
        line = [python, Path(__file__).with_name("generate.py"), *paths]
        subprocess.run(line, check=True, env=os.environ | {"OMP_NUM_THREADS": "1"})
        seconds, outputs = json.loads(paths[1].read_text())
    replay = Translator(engine.settings, engine.vocabulary, lambda *_: outputs.pop(0))
    return replay(lines, direction), seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--transformers", required=True, metavar="PYTHON")
    parser.add_argument("--every", type=int, default=3, help="take every Nth line of devtest")
    options = parser.parse_args()
    torch.set_num_threads(1)
    model = load_model(options.model)
    direction = model.manifest.directions[0]
    lines, references = (
        lines_of(options.corpora / f"flores-devtest/{code}.devtest")[:: options.every]
        for code in direction
    )
    start = time.process_time()
    found = {"multitext": (model.translate(lines, direction), time.process_time() - start)}
    found["transformers"] = generate(options.transformers, model, lines, direction)
    print(f"{len(lines)} lines\n| Decoder | Lines a second | chrF++ | BLEU |\n|---|---|---|---|")
    for name, (output, seconds) in found.items():
        scores, speed = quick_scores(output, references), len(lines) / seconds
        print(f"| {name} | {speed:.1f} | {scores['chrf++']:.2f} | {scores['bleu']:.2f} |")


if __name__ == "__main__":
    main()
