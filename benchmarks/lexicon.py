"""Word suggestions on nllb-seed: `python -m benchmarks.lexicon CORPORA`."""

import sys
from pathlib import Path
from statistics import median

from benchmarks.meters import command_cost
from benchmarks.sites import empty_site
from tests.real.suggestions import LEARNED, SOURCE, TARGET, Trial

TIMING = f"""
import time
from multitext.lexicon.queries import translations_for
from multitext.organizations.scopes import scope
texts = open("rest/{SOURCE}", encoding="utf-8").readlines()
with scope(Organization.objects.get().pk):
    for at in range(0, 1000, 50):
        start = time.perf_counter()
        translations_for("{SOURCE}", "{TARGET}", texts[at : at + 50])
        print(time.perf_counter() - start)
"""


def main(corpora):
    with empty_site() as product:
        trial = Trial(product, corpora)
        cost = command_cost(product, "lexicon", "learn", "nko")
        print(f"Learning from {LEARNED:,} pairs: {cost}")
        for name, share in trial.scores().items():
            print(f"{name}: {share:.1%}")
        seconds = product.run("shell", "-v0", "-c", TIMING).split()
        print(f"Suggestions for 50 segments: {median(map(float, seconds)) * 1000:.0f} ms (median)")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
