"""Learn from the first to the last version of NLLB-Seed's Nko, and compare with copying.

python -m benchmarks.neural.post_editing CORPORA FOLDER
"""

from benchmarks.neural.runs import compare, parse_options, split, trained
from multitext.engines.commands.files import bitext_of
from multitext.engines.material import Direction, Material

DIRECTION = Direction("nqo_Nkoo", "nqo_Nkoo")


def main():
    options = parse_options(__doc__)

    def edits(name):
        return bitext_of([options.corpora / f"{name}.v{n}" for n in (1, 4)], DIRECTION, "utf-8")

    train, dev, test = split(edits("nllb-seed-edits/nqo_Nkoo"))
    model = trained("post-editor", Material([train], [dev]), options.folder)
    for name, each in {"Seed": test, "FLORES dev": edits("flores-dev-edits/nqo_Nkoo.dev")}.items():
        output = model.translate(each.sources, DIRECTION)
        compare({f"{name}, copied": each.sources, f"{name}, edited": output}, each.targets)
        print(f"{sum(map(str.__ne__, output, each.sources))} of {len(output)} lines were edited.")


if __name__ == "__main__":
    main()
