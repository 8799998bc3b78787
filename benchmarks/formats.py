"""Time each format out and in, without a database: python -m benchmarks.formats SEED_FOLDER

The English and Nko lines of NLLB-Seed are repeated up to each size, with a number that makes
every text differ. Each figure comes from a process of its own, so that its peak memory is known.
"""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.printing import print_table
from multitext.formats import reading
from multitext.formats.registry import FORMATS
from multitext.formats.table import Row, Table

LANGUAGES = ["eng_Latn", "nqo_Nkoo"]


def write(name, path, size, seed):
    rows = (
        Row(f"s{number}", [f"{text} {number}" for text in texts])
        for number, texts in enumerate(islice(cycle(seed), size))
    )
    FORMATS[name].write(Table(LANGUAGES, rows), path)


def read(path, size):
    assert sum(1 for _ in reading.read([path]).rows) == size


def cost(function, *arguments):
    start = time.process_time()
    function(*arguments)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"{time.process_time() - start:.2f} s, {megabytes} MB"


def measure(pool, sizes, seed, name):
    costs = []
    for size in sizes:
        with TemporaryDirectory() as folder:
            path = Path(folder, "corpus" + FORMATS[name].suffix)
            costs.append(pool.submit(cost, write, name, path, size, seed).result())
            costs.append(pool.submit(cost, read, path, size).result())
    return [name, *costs]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[6_193, 600_000])
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    options = parser.parse_args()
    seed = [row.texts for row in reading.read([options.seed / name for name in LANGUAGES]).rows]
    header = [f"{way} {size:,}" for size in options.sizes for way in ("Out", "In")]
    with ProcessPoolExecutor(2, max_tasks_per_child=1) as pool, ThreadPoolExecutor(2) as threads:
        rows = threads.map(partial(measure, pool, options.sizes, seed), options.formats)
        print_table(["Format", *header], rows)


if __name__ == "__main__":
    main()
