"""Train a statistical system in the Nko paper's six directions, and score it on FLORES devtest.

python -m benchmarks.statistical CORPORA [--recipe dictionary] [--direction eng_Latn nqo_Nkoo]
"""

import argparse
import resource
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.product import Product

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
    start, cpu = time.monotonic(), cpu_seconds()
    data = data_options(corpora, source, target)
    product.run("model", "train", "--recipe", recipe, "--output", "model", *languages, *data)
    trained, cpu = time.monotonic(), cpu_seconds() - cpu
    product.run(
        "model", "translate", "model", *languages, "--input", test[source], "--output", "out"
    )
    speed = len(test[source].read_bytes().splitlines()) / (time.monotonic() - trained)
    found = product.json("model", "evaluate", "--hypotheses", "out", "--references", test[target])
    scores = [f"{found[n]:.2f} ± {found['intervals'][n]:.2f}" for n in ("chrf++", "bleu")]
    return [
        f"{source} to {target}",
        *scores,
        f"{found['length_ratio']:.3f}",
        f"{found['unrelated']['chrf++']:.1f}",
        f"{trained - start:.0f} s",
        f"{cpu:.0f} s",
        f"{speed:.0f}",
    ]


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--recipe", default="phrase-based")
    parser.add_argument("--direction", nargs=2, action="append")
    options = parser.parse_args()
    print(
        "| Direction | chrF++ | BLEU | Length | Unrelated | Training | Its CPU | Lines a second |"
    )
    print("|---" * 8 + "|")
    for direction in options.direction or DIRECTIONS:
        with TemporaryDirectory() as folder, Product(folder) as product:
            row = measure(product, options.corpora.resolve(), options.recipe, *direction)
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
