"""One small system from Ligurian to English, with and without each kind of synthetic data.

python -m benchmarks.augmentation CORPORA FOLDER [--steps N] [--pairs N] [--phrase-based]

Run it again to resume. NLLB-Seed is cut into runs of lines, so the parts share few articles.
"""

import argparse
import time
from functools import cache
from pathlib import Path

from benchmarks.neural.runs import trained
from multitext.corpus.augmenting.augment import Augmenting, augment
from multitext.engines.evaluation import evaluate, significance
from multitext.engines.material import Bitext, Direction, Material
from multitext.engines.synthetic.back_translation import back_translate
from multitext.engines.synthetic.paraphrase import Masking, masked, paraphrase, round_trip
from multitext.engines.synthetic.tagging import bitexts_of
from multitext.formats.table import Row, Table
from tests.real.files import lines_of

DIRECTION = Direction("lij_Latn", "eng_Latn")
MASKED_MODEL = "distilbert/distilbert-base-uncased"
DEV, TEST = 200, 500
SMALL = {
    "encoder_layers": 2,
    "decoder_layers": 1,
    "width": 128,
    "feed_forward": 512,
    "share_embeddings": True,
    "vocabulary": 1000,
    "max_length": 128,
    "accumulation": 1,
    "learning_rate": 0.005,
    "validation_sentences": 50,
    "average": 1,
}


def table_of(pairs):
    return Table(DIRECTION, [Row(str(n), pair) for n, pair in enumerate(pairs, 1)])


class Study:
    def __init__(self, corpora, folder, steps, pairs, phrase_based):
        seed = list(zip(*(lines_of(corpora / "nllb-seed" / e) for e in DIRECTION), strict=True))
        self.folder, self.steps, self.test = folder, steps, seed[-TEST:]
        self.dev = Bitext("dev", DIRECTION, seed[-TEST - DEV : -TEST])
        self.train = Bitext("train", DIRECTION, seed[:pairs])
        self.mono = seed[pairs : -TEST - DEV][:pairs]
        self.is_phrase_based = phrase_based
        self.helper = cache(self._helper)

    def _helper(self, direction):
        """A phrase-based model of the training pairs, which makes the synthetic text."""
        parts = [e if direction == DIRECTION else e.backwards for e in (self.train, self.dev)]
        material, folder = Material(parts[:1], parts[1:]), self.folder / f"into-{direction.target}"
        quick = {"tuning_rounds": 1, "beam": 5, "distortion_limit": 0}
        return trained("phrase-based", material, folder, **quick)

    def swapped_and_deleted(self):
        options = Augmenting(DIRECTION.target, keep_originals=False)
        return augment(table_of(self.train.pairs), options).rows

    def paraphrased(self):
        """Half of the English is masked, and half goes to Ligurian and back."""
        filling, _ = masked(MASKED_MODEL, Masking(DIRECTION.target))
        away = DIRECTION.backwards
        trip = round_trip(self.helper(away), self.helper(DIRECTION), away)
        for start, how in enumerate((filling, trip)):
            half = table_of(self.train.pairs[start::2])
            yield from paraphrase(half, how, keep_originals=False).rows

    def back_translated(self):
        away = DIRECTION.backwards
        return back_translate(table_of(self.mono), self.helper(away), away).rows

    def output(self, name, rows):
        made = bitexts_of(name, DIRECTION, rows)
        steps = {"steps": self.steps, "validate_every": self.steps}
        steps |= {"warmup_steps": self.steps // 10, "cooldown_steps": self.steps // 3}
        material = Material([self.train, *made], [self.dev])
        if self.is_phrase_based:
            model = trained("phrase-based", material, self.folder / f"{name}-phrases")
        else:
            model = trained("cpu", material, self.folder / name, **SMALL, **steps)
        output = model.translate([source for source, _ in self.test], DIRECTION)
        return output, sum(len(each.pairs) for each in made)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--pairs", type=int, default=2700)
    parser.add_argument("--phrase-based", action="store_true", help="in place of the Transformer")
    study = Study(**vars(parser.parse_args()))
    sources, references = zip(*study.test, strict=True)
    copied = evaluate(sources, references)
    print(f"Copying the source scores {copied.bleu:.2f} BLEU and {copied.chrf:.2f} chrF++.")
    systems = {
        "none": list,
        "swap-delete": study.swapped_and_deleted,
        "back-translation": study.back_translated,
        "paraphrase": study.paraphrased,
    }
    outputs = []
    for name, make in systems.items():
        start = time.process_time()
        output, added = study.output(name, make())
        seconds, scores = time.process_time() - start, evaluate(output, references)
        outputs.append(output)
        [p_values] = significance(outputs[0], [output], references)
        print(
            f"{name}: {added:,} more pairs, {scores.bleu:.2f} BLEU, {scores.chrf:.2f} chrF++, "
            f"intervals {scores.intervals}, p {p_values}, {seconds:.0f} s of CPU",
            flush=True,
        )


if __name__ == "__main__":
    main()
