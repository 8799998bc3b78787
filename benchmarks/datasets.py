"""Imports, exports and new versions by command: `python -m benchmarks.datasets CORPORA SIZE...`."""

import os
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

from benchmarks.meters import command_cost
from tests.product import Product

LANGUAGES = ("eng_Latn", "nqo_Nkoo")


def write_lines(seed, folder, size, *, revised=False):
    """A revision has a new first line, which shifts all others, and one in 100 edited."""
    folder.mkdir()
    for language in LANGUAGES:
        lines = (seed / language).read_text(encoding="utf-8").split("\n")[:-1]
        with (folder / language).open("w", encoding="utf-8") as file:
            file.write("New.\n" * revised)
            for number, line in enumerate(islice(cycle(lines), size)):
                file.write(f"{number} {line}{'!' * (revised and not number % 100)}\n")


@contextmanager
def writers_waits(product):
    """How long another writer waits for SQLite meanwhile."""
    waits, stop = [0], Event()

    def probe():
        with closing(sqlite3.connect(product.folder / "home/db.sqlite3", timeout=600)) as database:
            while not stop.wait(0.2):
                start = time.perf_counter()
                database.executescript("BEGIN IMMEDIATE; COMMIT")
                waits.append(time.perf_counter() - start)

    thread = Thread(target=probe)
    thread.start()
    yield waits
    stop.set()
    thread.join()


def measure(product, label, *arguments):
    before = sum(os.times()[2:4])
    with writers_waits(product) as waits:
        cost = command_cost(product, "dataset", *arguments)
    cpu = sum(os.times()[2:4]) - before
    print(f"| {label} | {cpu:.1f} s | {cost.megabytes:.0f} MB | {max(waits):.1f} s |", flush=True)


def main(corpora, sizes):
    seed = corpora / "nllb-seed"
    print("| | CPU | Peak memory | Longest wait of a writer |\n|---|---:|---:|---:|")
    with TemporaryDirectory() as folder, Product(folder) as product:
        product.run("org", "create", "nko")
        measure(product, "Import `nllb-seed`", "import", "nko/seed", seed)
        for size in sizes:
            path, old, new = f"nko/lines-{size}", Path(folder, f"{size}"), Path(folder, f"{size}-2")
            write_lines(seed, old, size)
            write_lines(seed, new, size, revised=True)
            measure(product, f"Import {size:,}", "import", path, old)
            measure(product, f"Export {size:,}", "export", path, "--format=lines", "--output=out")
            measure(product, f"New version of {size:,}", "update", path, new, "--yes")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), map(int, sys.argv[2:]))
