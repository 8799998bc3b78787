"""Release a seeded campaign at two sizes: `python -m benchmarks.releases CORPORA`."""

import sys
from pathlib import Path

from benchmarks.meters import command_cost
from benchmarks.seeding import ORG, SLUG, seeded_site

TERMS = ["--licence=CC-BY-SA-4.0", "--source-licence=CC-BY-SA-4.0", "--answer", "source", "Seed"]


def main(corpora):
    for revisions in (0, 50_000):
        with seeded_site(corpora, revisions) as product:
            print(command_cost(product, "release", "create", f"{ORG}/{SLUG}", "v1", *TERMS))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
