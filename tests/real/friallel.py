"""The edit log of NLLB-Seed, laid out as an export of Fria||el."""

import csv
from itertools import cycle

from tests.real.files import lines_of

SEGMENTS = 6_193
NKO = "nqo_Nkoo"
ROUNDS = [
    ("translation", "translator"),
    *((f"verification_{n}", f"verifier_{n}") for n in (1, 2, 3)),
]


def write_export(corpora, path, count=SEGMENTS):
    """Past its own length, the log repeats."""
    columns = {code: lines_of(corpora / "nllb-seed" / code) for code in ("eng_Latn", "bam_Latn")}
    for number, (text, author) in enumerate(ROUNDS, 1):
        columns[f"{NKO}__{text}"] = lines_of(corpora / "nllb-seed-edits" / f"{NKO}.v{number}")
        columns[f"{NKO}__{author}"] = [f"{author}@example.org"]  # the log names nobody
    columns[f"{NKO}__final"] = lines_of(corpora / "nllb-seed" / NKO)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = zip(range(1, count + 1), *map(cycle, columns.values()), strict=False)
        csv.writer(file).writerows([["sid", *columns], *rows])
