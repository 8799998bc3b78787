"""Cleaning beside OpusFilter: `python -m benchmarks.cleaning CORPORA OPUSFILTER [PAIRS]`.

OPUSFILTER is the path of its command, from a virtual environment of its own.
"""

import json
import random
import sys
from pathlib import Path

from benchmarks.meters import command_cost
from benchmarks.sites import empty_site
from tests.product import Product
from tests.real.files import lines_of

LANGUAGES = ["eng_Latn", "nqo_Nkoo"]
RECIPE = """
steps = [
  { name = "duplicate" },
  { name = "length", min = 1, max = 600, unit = "characters" },
  { name = "ratio", min = 0.33334, max = 2.9999, unit = "characters", slack = 0 },
  { name = "script", max = 0.5 },
]
"""
FILTERS = [
    {"LengthFilter": {"min_length": 1, "max_length": 600, "unit": "char"}},
    {"LengthRatioFilter": {"threshold": 3, "unit": "char"}},
    {"CharacterScoreFilter": {"scripts": ["Latin", "Nko"], "thresholds": [0.5, 0.5]}},
]


def write_pairs(corpora, folder, count):
    """Numbered copies of the Seed, with 2% each of repeats, wrong scripts and cut translations."""
    chance = random.Random(1)
    seed = list(zip(*(lines_of(corpora / "nllb-seed" / code) for code in LANGUAGES), strict=True))
    source, target = ((folder / code).open("w", encoding="utf-8") for code in LANGUAGES)
    with source, target:
        for number in range(count):
            english, nko = (text.strip() for text in chance.choice(seed))
            fault = chance.randrange(50)
            nko = {0: english, 1: nko[:10]}.get(fault, nko)
            suffix = 0 if fault == 2 else number
            source.write(f"{english} {suffix}\n")
            target.write(f"{nko} {suffix}\n")


def opusfilter_configuration():
    distinct, kept = ([f"{stage}.{code}" for code in LANGUAGES] for stage in ("distinct", "kept"))
    steps = {
        "remove_duplicates": {"inputs": LANGUAGES, "outputs": distinct},
        "filter": {"inputs": distinct, "outputs": kept, "filters": FILTERS},
    }
    return {"steps": [{"type": name, "parameters": each} for name, each in steps.items()]}


def report(name, cost, kept):
    with kept.open("rb") as file:
        print(f"{name}: {cost}, {sum(1 for _ in file):,} kept")


def main(corpora, opusfilter, count=200_000):
    with empty_site() as product, Product(product.folder, opusfilter) as rival:
        folder = product.folder
        write_pairs(corpora, folder, count)
        (folder / "recipe.toml").write_text(RECIPE)
        (folder / "opusfilter.yaml").write_text(json.dumps(opusfilter_configuration()))
        clean = ("corpus", "clean", *LANGUAGES, "--output")
        ours = command_cost(product, *clean, "same", "--recipe", "recipe.toml")
        report(f"{count:,} pairs, multitext", ours, folder / "same/nqo_Nkoo")
        theirs = command_cost(rival, "opusfilter.yaml")
        report("OpusFilter", theirs, folder / "kept.nqo_Nkoo")
        print(f"multitext is {theirs.seconds / ours.seconds:.1f} times as fast")
        report("All the usual steps", command_cost(product, *clean, "all"), folder / "all/nqo_Nkoo")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).absolute(), *map(int, sys.argv[3:]))
