"""Time the translation memory through the real server, and compare it with a full scan."""

import json
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from urllib.parse import urlencode

import click

from benchmarks.printing import duration, p95, print_table
from benchmarks.sites import FOLDER, empty_site
from tests.near_copies import FullScan, near_copies
from tests.real.files import lines_of

ORG, SOURCE, TARGET = "bench", "eng_Latn", "nqo_Nkoo"
LIMIT = 10


def read_pairs(sources):
    for source in sources:
        target = source.with_name(source.name.replace(SOURCE, TARGET))
        pairs = zip(lines_of(source), lines_of(target), strict=True)
        yield from (pair for pair in pairs if all(map(str.strip, pair)))


def corpus(corpora, size, random):
    """Seed, then nicolingua's shorter pairs, then the start of one Seed pair on another's end."""
    seed = list(read_pairs([corpora / "nllb-seed" / SOURCE]))
    pairs = [*seed, *read_pairs(sorted(corpora.glob(f"nicolingua/*.{SOURCE}")))][:size]
    while len(pairs) < size:
        cut = random.uniform(0.3, 0.7)
        both = zip(random.choice(seed), random.choice(seed), strict=True)
        pairs.append(tuple(spliced(first.split(), second.split(), cut) for first, second in both))
    return pairs


def spliced(first, second, cut):
    return " ".join(first[: round(len(first) * cut)] + second[int(len(second) * cut) :])


def timed(product, token, path):
    start = time.perf_counter()
    status, answer = product.request(path, token)
    assert status == 200, answer
    return time.perf_counter() - start, answer


def spread(samples):
    return f"{duration(statistics.median(samples))} / {duration(p95(samples))}"


def memory_of(process):
    """The system may take back the pages of mapped files at any time, so they are told apart."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    own, mapped = (int(re.search(rf"Rss{k}:\s*(\d+)", status)[1]) for k in ("Anon", "File"))
    return f"{own * 1024 / 1e6:.0f} + {mapped * 1024 / 1e6:.0f} MB"


def measure(product, pairs, count, random):
    """Rows of (what was measured, the figure)."""
    for language, texts in zip((SOURCE, TARGET), zip(*pairs, strict=True), strict=True):
        (product.folder / language).write_text("\n".join(texts) + "\n", encoding="utf-8")
    product.run("org", "create", ORG)
    product.run("dataset", "import", f"{ORG}/corpus", SOURCE, TARGET)
    token = product.member(ORG, "translator")
    product.serve()

    def search(endpoint, q, **options):
        query = urlencode({"source": SOURCE, "target": TARGET, "q": q, **options})
        seconds, answer = timed(product, token, f"/api/v1/orgs/{ORG}/{endpoint}/?{query}")
        return seconds, json.loads(answer)

    yield "Server at rest: own + mapped memory", memory_of(product.server)
    with ThreadPoolExecutor(1) as pool:
        first, others = pool.submit(search, "memory", pairs[0][0]), []
        while not first.done() or len(others) < 2:
            others.append(timed(product, token, f"/api/v1/orgs/{ORG}/me/")[0])
            time.sleep(0.05)
    yield "First lookup after a start", duration(first.result()[0])
    yield "Another request meanwhile: median / p95", spread(others)

    queries = near_copies([source for source, _ in pairs], count, random)
    seconds, answers = zip(*(search("memory", q, limit=LIMIT) for q in queries), strict=True)
    yield "Lookup: median / p95", spread(seconds)
    yield "Server after lookups", memory_of(product.server)
    scan = FullScan(pairs)
    for limit in (1, LIMIT):
        found = [[match["source"] for match in answer["matches"][:limit]] for answer in answers]
        yield f"Found of a full scan's best {limit}", f"{scan.recall(queries, found, limit):.1%}"

    yield "First concordance search", duration(search("concordance", "the")[0])
    parts = [random.choice(random.choice(random.choice(pairs)).split()) for _ in range(50)]
    samples = [search("concordance", part, ignore_marks="true")[0] for part in parts]
    yield "Concordance, a word: median / p95", spread(samples)
    samples = [search("concordance", f"{part} zq")[0] for part in parts[:10]]
    yield "Concordance, no hit: median / p95", spread(samples)
    yield "Server after both", memory_of(product.server)


@click.command()
@click.argument("corpora", type=FOLDER)
@click.option("--size", "sizes", type=click.IntRange(1), multiple=True, default=[6193])
@click.option("--queries", type=click.IntRange(10), default=200, show_default=True)
def main(corpora, sizes, queries):
    """Time memories of each size, made from nllb-seed and nicolingua in the folder CORPORA."""
    columns = []
    for size in sizes:
        random = Random(size)
        with empty_site() as product:
            columns.append(dict(measure(product, corpus(corpora, size, random), queries, random)))
    rows = ([name, *(column[name] for column in columns)] for name in columns[0])
    print_table(["Pairs", *(f"{size:,}" for size in sizes)], rows)


if __name__ == "__main__":
    main()
