"""Release a seeded campaign at two sizes: `python -m benchmarks.releases CORPORA`."""

import subprocess
import sys
from tempfile import TemporaryDirectory

from benchmarks.meters import command_cost
from benchmarks.seeding import ORG, SLUG
from tests.product import Product

TERMS = ["--licence=CC-BY-SA-4.0", "--source-licence=CC-BY-SA-4.0", "--answer", "source", "Seed"]


def main(corpora):
    for revisions in (0, 50_000):
        with TemporaryDirectory() as folder, Product(folder) as product:
            seed = ["-m", "benchmarks.seeding", corpora, "--revisions", str(revisions)]
            seeded = subprocess.check_output([sys.executable, *seed], env=product.env, text=True)
            cost = command_cost(product, "release", "create", f"{ORG}/{SLUG}", "v1", *TERMS)
            print(f"{seeded.splitlines()[0]} {cost.seconds:.1f} s, {cost.megabytes:.0f} MB at most")


if __name__ == "__main__":
    main(sys.argv[1])
