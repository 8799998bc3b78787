"""Train a statistical system in the Nko paper's six directions, and score it on FLORES devtest.

python -m benchmarks.statistical CORPORA [--recipe dictionary] [--direction eng_Latn nqo_Nkoo]
"""

import argparse
from pathlib import Path

from benchmarks.meters import command_cost
from benchmarks.printing import print_table
from benchmarks.sites import empty_site
from tests.real.files import lines_of

NKO = "nqo_Nkoo"
OTHERS = ["eng_Latn", "fra_Latn", "bam_Latn"]
DIRECTIONS = [each for other in OTHERS for each in ((other, NKO), (NKO, other))]


def data_options(corpora, source, target):
    """Every bitext of NLLB-Seed and nicolingua in the two languages, and the Nko without one."""
    nicolingua = corpora / "nicolingua"
    stems = [
        f"{corpora}/nllb-seed/",
        *(f"{nicolingua / p.stem}." for p in sorted(nicolingua.glob(f"*.{NKO}"))),
    ]
    options = ["--dev", *(corpora / "flores-dev" / f"{code}.dev" for code in (source, target))]
    for stem in stems:
        if all(Path(stem + code).exists() for code in (source, target)):
            options += ["--train", stem + source, stem + target]
    for path in nicolingua.glob(f"*monolingual*.{target}"):
        options += ["--mono", path]
    return options


def measure(product, corpora, recipe, source, target):
    languages = ["--source", source, "--target", target]
    test = {code: corpora / "flores-devtest" / f"{code}.devtest" for code in (source, target)}
    data = ["--recipe", recipe, *languages, *data_options(corpora, source, target)]
    training = command_cost(product, "model", "train", *data, "--output", "model")
    files = ["--input", test[source], "--output", "out"]
    translating = command_cost(product, "model", "translate", "model", *languages, *files)
    found = product.json("model", "evaluate", "--hypotheses", "out", "--references", test[target])
    scores = [f"{found[n]:.2f} ± {found['intervals'][n]:.2f}" for n in ("chrf++", "bleu")]
    return [
        f"{source} to {target}",
        *scores,
        f"{found['length_ratio']:.3f}",
        f"{found['unrelated']['chrf++']:.1f}",
        f"{training.seconds:.0f} s",
        f"{training.cpu_seconds:.0f} s",
        f"{len(lines_of(test[source])) / translating.seconds:.0f}",
    ]


def rows(corpora, recipe, directions):
    for direction in directions:
        with empty_site() as product:
            yield measure(product, corpora, recipe, *direction)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--recipe", default="phrase-based")
    parser.add_argument("--direction", nargs=2, action="append")
    options = parser.parse_args()
    header = ["Direction", "chrF++", "BLEU", "Length", "Unrelated", "Training", "Its CPU"]
    found = rows(options.corpora.resolve(), options.recipe, options.direction or DIRECTIONS)
    print_table([*header, "Lines a second"], found)


if __name__ == "__main__":
    main()
