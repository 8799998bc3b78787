"""Multilingual alignment: `python -m benchmarks.aligning CORPORA [LINES]`."""

import random
import sys
import time
from pathlib import Path

import editdistance
import numpy as np

from benchmarks.meters import command_cost
from benchmarks.sites import empty_site
from tests.real.files import lines_of

SAMPLE_LINES = 20


def seed(product, corpora):
    others = [p for p in sorted(corpora.glob("nllb-seed-unaligned/*/*")) if p.name != "eng_Latn"]
    pairs = [word for path in others for word in ("--pair", path.with_name("eng_Latn"), path)]
    reference = corpora / "nllb-seed/eng_Latn"
    cost = command_cost(
        product, "corpus", "align", "--reference", reference, *pairs, "--output", "seed"
    )
    print(f"{len(others)} Seed bitexts: {cost}")
    loop = pair_by_pair(lines_of(reference), lines_of(others[0].with_name("eng_Latn")))
    gain = loop * len(others) / cost.seconds
    print(f"The paper's loop, from a sample: {loop:.0f} s for each, {gain:,.0f} times as long")


def pair_by_pair(reference, lines):
    """The seconds to fill the matrix of distances with the paper's library. Solving it is free."""
    sample = random.Random(1).sample(reference, SAMPLE_LINES)
    distances = np.zeros((len(sample), len(lines)))
    start = time.process_time()
    for row, text in enumerate(sample):
        for column, line in enumerate(lines):
            distances[row, column] = editdistance.eval(text, line)
    return (time.process_time() - start) * len(reference) / len(sample)


def large(product, sentences, count, share):
    """Each line is the start of one Seed sentence and the end of another, so many are alike."""
    chance = random.Random(1)
    halves = [(line[: len(line) // 2], line[len(line) // 2 :]) for line in sentences]
    reference = [chance.choice(halves)[0] + chance.choice(halves)[1] for _ in range(count)]
    order = chance.sample(range(count), count)
    pivot = (
        edited(reference[i], chance) if chance.random() < share else reference[i] for i in order
    )
    for name, lines in {"reference": reference, "pivot": pivot, "other": order}.items():
        (product.folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    files = ("--reference", "reference", "--pair", "pivot", "other", "--output", "large")
    cost = command_cost(product, "corpus", "align", *files)
    found = lines_of(product.folder / "large/other")
    wrong = sum(
        not line or reference[int(line)] != text
        for line, text in zip(found, reference, strict=True)
    )
    print(f"{count:,} lines, {share:.0%} changed: {cost}, {wrong} lines not restored")


def edited(text, chance):
    """One to five letters put in, taken out or replaced."""
    for _ in range(chance.randint(1, 5)):
        at = chance.randrange(len(text))
        put, cut = chance.choice([("#", 0), ("", 1), ("#", 1)])
        text = text[:at] + put + text[at + cut :]
    return text


def main(corpora, count=100_000):
    with empty_site() as product:
        seed(product, corpora)
        for share in (0.1, 1):
            large(product, lines_of(corpora / "nllb-seed/eng_Latn"), count, share)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), *map(int, sys.argv[2:]))
