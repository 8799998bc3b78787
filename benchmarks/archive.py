"""Export a seeded campaign at two sizes: `python -m benchmarks.archive CORPORA`."""

import sys
from pathlib import Path

from benchmarks.meters import command_cost
from benchmarks.seeding import ORG, seeded_site


def main(corpora):
    for revisions in (0, 100_000):
        with seeded_site(corpora, revisions) as product:
            output = product.folder / "archive.zip"
            cost = command_cost(product, "org", "export", ORG, "--output", output)
            print(f"{cost}, a zip of {output.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
