"""English to Ligurian from 1,000 pairs, with and without the Seed's other languages of Italy.

python -m benchmarks.neural.transfer CORPORA FOLDER
"""

from dataclasses import replace

from benchmarks.neural.runs import compare, parse_options, split, trained
from multitext.engines.commands.files import bitext_of
from multitext.engines.material import Direction, Material

DIRECTION = Direction("eng_Latn", "lij_Latn")
RELATED = ("fur_Latn", "lmo_Latn", "scn_Latn", "srd_Latn", "vec_Latn")
PAIRS = 1000
# From scratch, a network needs more steps, a higher rate and more dropout than fine-tuning does.
ALONE = {"steps": 1500, "learning_rate": 0.005, "warmup_steps": 300, "cooldown_steps": 600}
ALONE |= {"dropout": 0.3, "vocabulary": 1000, "validate_every": 250}


def main():
    options = parse_options(__doc__)

    def parts(language, folder="nllb-seed"):
        paths = [options.corpora / "nllb-seed/eng_Latn", options.corpora / folder / language]
        return split(bitext_of(paths, Direction(DIRECTION.source, language), "utf-8"))

    train, dev, test = parts(DIRECTION.target, "corrected")
    alone = Material(
        [replace(train, pairs=train.pairs[:: len(train.pairs) // PAIRS][:PAIRS])], [dev]
    )
    # The Seed is one text in all its languages, so the parent must not see the held-out lines.
    held_out, related = {*dev.sources, *test.sources}, [parts(each) for each in RELATED]
    transfer = replace(
        alone,
        parent_train=[
            replace(each, pairs=[pair for pair in each.pairs if pair[0] not in held_out])
            for each, _, _ in related
        ],
        parent_dev=[replace(each, pairs=each.pairs[:30]) for _, each, _ in related],
    )
    models = {
        "Without transfer": trained("cpu-transfer", alone, options.folder / "alone", **ALONE),
        "With transfer": trained("cpu-transfer", transfer, options.folder / "transfer"),
        "Phrase-based": trained("phrase-based", alone, options.folder / "phrase-based"),
    }
    outputs = {name: model.translate(test.sources, DIRECTION) for name, model in models.items()}
    compare(outputs | {"The source, copied": test.sources}, test.targets)


if __name__ == "__main__":
    main()
