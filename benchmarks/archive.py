"""Export a seeded campaign at two sizes: `python -m benchmarks.archive CORPORA`."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.meters import command_cost
from benchmarks.seeding import ORG
from tests.product import Product


def main(corpora):
    for revisions in (0, 100_000):
        with TemporaryDirectory() as folder, Product(folder) as product:
            seed = ["-m", "benchmarks.seeding", corpora, "--revisions", str(revisions)]
            seeded = subprocess.check_output([sys.executable, *seed], env=product.env, text=True)
            output = Path(folder, "archive.zip")
            cost = command_cost(product, "org", "export", ORG, "--output", output)
            print(
                f"{seeded.splitlines()[0]} {cost.seconds:.1f} s, {cost.megabytes:.0f} MB at most, "
                f"a zip of {output.stat().st_size / 1e6:.0f} MB"
            )


if __name__ == "__main__":
    main(sys.argv[1])
