"""Imports, exports and new versions by command: `python -m benchmarks.datasets CORPORA SIZE...`."""

import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from threading import Event, Thread

from benchmarks.meters import command_cost
from benchmarks.printing import print_table
from benchmarks.sites import empty_site
from tests.real.files import lines_of

LANGUAGES = ("eng_Latn", "nqo_Nkoo")


def write_lines(seed, folder, size, *, revised=False):
    """A revision has a new first line, which shifts all others, and one in 100 edited."""
    folder.mkdir(exist_ok=True)
    for language in LANGUAGES:
        lines = lines_of(seed / language)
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
    with writers_waits(product) as waits:
        cost = command_cost(product, "dataset", *arguments)
    return [label, f"{cost.cpu_seconds:.1f} s", f"{cost.megabytes:.0f} MB", f"{max(waits):.1f} s"]


def rows(product, seed, sizes):
    product.run("org", "create", "nko")
    yield measure(product, "Import `nllb-seed`", "import", "nko/seed", seed)
    for size in sizes:
        path, old, new = f"nko/lines-{size}", product.folder / "old", product.folder / "new"
        write_lines(seed, old, size)
        write_lines(seed, new, size, revised=True)
        yield measure(product, f"Import {size:,}", "import", path, old)
        yield measure(product, f"Export {size:,}", "export", path, "--format=lines", "--output=out")
        yield measure(product, f"New version of {size:,}", "update", path, new, "--yes")


def main(corpora, sizes):
    with empty_site() as product:
        header = ["", "CPU", "Peak memory", "Longest wait of a writer"]
        print_table(header, rows(product, corpora / "nllb-seed", sizes))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), map(int, sys.argv[2:]))
