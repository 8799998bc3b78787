"""Move the Nko log in and out at two sizes: `python -m benchmarks.handover CORPORA`."""

import sys
from pathlib import Path

from benchmarks.meters import command_cost
from benchmarks.sites import empty_site
from tests.real.friallel import SEGMENTS, write_export


def main(corpora):
    for count in (SEGMENTS, 3 * SEGMENTS):
        with empty_site() as product:
            write_export(corpora, file := product.folder / "in.csv", count)
            product.run("org", "create", "nko")
            output = ["--format", "friallel", "--output", product.folder / "out.csv"]
            for name, command in {
                "Move": ["work", "move", "nko/seed", file],
                "Export": ["project", "export", "nko/seed", *output],
            }.items():
                cost = command_cost(product, *command)
                print(f"{name} {count:,}: {cost}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
