"""Move the Nko log in and out at two sizes: `python -m benchmarks.handover CORPORA`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.meters import command_cost
from tests.product import Product
from tests.real.friallel import SEGMENTS, write_export


def main(corpora):
    for count in (SEGMENTS, 3 * SEGMENTS):
        with TemporaryDirectory() as folder, Product(folder) as product:
            write_export(corpora, file := Path(folder, "in.csv"), count)
            product.run("org", "create", "nko")
            output = ["--format", "friallel", "--output", Path(folder, "out.csv")]
            for name, command in {
                "Move": ["work", "move", "nko/seed", file],
                "Export": ["project", "export", "nko/seed", *output],
            }.items():
                cost = command_cost(product, *command)
                print(f"{name} {count:,}: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB at most")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
