"""How many swapped Nko lines of NLLB-Seed rank in the worst-fitting tenth.

python -m benchmarks.spotchecks CORPORA
"""

import sys
import time
from pathlib import Path

from multitext.engines.interface import Run
from multitext.engines.material import Bitext, Material
from multitext.engines.statistical.fit import Fit
from multitext.engines.statistical.learning import learn
from multitext.engines.statistical.settings import PhraseSettings
from tests.real.swapping import NKO, found_in_worst_tenth, swapped

SEEDS = range(1, 6)


def by_itself(pairs):
    return Fit.learn(pairs, NKO)


def by_the_phrase_based_system(pairs):
    """Tuning is left out, as it has no part in judging."""
    material = Material([Bitext("seed", NKO, pairs)], [Bitext("dev", NKO, pairs[:200])])
    return learn(PhraseSettings(transliterate=False), material, Run(Path()))[1]


def main(corpora):
    runs = [(by_itself, count, SEEDS) for count in (None, 1000, 200)]
    for judge, count, seeds in [*runs, (by_the_phrase_based_system, None, SEEDS[:1])]:
        start, shares = time.process_time(), []
        for seed in seeds:
            pairs, moved = swapped(corpora, NKO, seed, count)
            shares.append(found_in_worst_tenth(judge(pairs).misfits(pairs, NKO), moved))
        seconds = (time.process_time() - start) / len(seeds)
        found = ", ".join(f"{each:.1%}" for each in shares)
        print(f"{judge.__name__}, {len(pairs):,} pairs: {found}; {seconds:.1f} s of CPU each")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
