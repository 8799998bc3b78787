"""Time the help for 50 new segments through a running server, with all of its aids filled."""

import statistics

import click

from benchmarks.meters import Client, resident_memory
from benchmarks.printing import duration, print_table
from benchmarks.sites import FOLDER, empty_site
from benchmarks.team import Device
from tests.real.files import lines_of

ORG = "bench"
TARGET = "nqo_Nkoo"
SOURCES = ("eng_Latn", "fra_Latn")
SEGMENTS = 50
AIDS = ("matches", "translations", "terms")


def prepare(product, corpora):
    """Fill the memory, the lexicon and the glossary, and return a translator's token."""
    seed = [corpora / "nllb-seed" / language for language in (SOURCES[0], TARGET)]
    work = [corpora / "flores-dev" / f"{language}.dev" for language in SOURCES]
    dictionary = sorted((corpora / "nicolingua").glob("baba_mamadi_diane_parallel_001.*"))
    product.run("org", "create", ORG)
    product.run("dataset", "import", f"{ORG}/seed", *seed)
    product.run("dataset", "import", f"{ORG}/flores", *work)
    product.run("glossary", "import", ORG, *dictionary)
    product.run("project", "create", f"{ORG}/flores", "--dataset", "flores", "--target", TARGET)
    token = product.member(ORG, "translator", "--language", TARGET, "--sources", ",".join(SOURCES))
    product.run("lexicon", "learn", ORG)
    return token


def ask(device, times):
    """Each request's seconds and its segments' help. No segment is asked about twice."""
    device.sync()
    for _ in range(times):
        held = [each["id"] for each in device.held[:SEGMENTS]]
        seconds, answer = device.client.post("help/", assignments=held)
        assert len(answer["help"]) == SEGMENTS, answer
        yield seconds, answer["help"].values()
        device.sync(SEGMENTS)


@click.command(help=__doc__)
@click.argument("corpora", type=FOLDER)
@click.option("--requests", type=click.IntRange(2, 18), default=18, show_default=True)
def main(corpora, requests):
    lines = lines_of(corpora / "flores-dev" / f"{TARGET}.dev")
    with empty_site() as product:
        token = prepare(product, corpora)
        product.serve()
        device = Device(Client(product, ORG, token), lines)
        (first, *later), answers = zip(*ask(device, requests), strict=True)
        megabytes = resident_memory(product.server)
    segments = [each for answer in answers for each in answer]
    rows = [
        ["First request of a server", duration(first)],
        [f"Later requests, median of {len(later)}", duration(statistics.median(later))],
        ["Later requests, slowest", duration(max(later))],
        *(
            [f"Segments with {aid}", f"{sum(bool(s[aid]) for s in segments)} of {len(segments)}"]
            for aid in AIDS
        ),
        ["The server's memory afterwards", f"{megabytes:.0f} MB"],
    ]
    print_table(["Measure", "Result"], rows)


if __name__ == "__main__":
    main()
