"""The edit log of NLLB-Seed, laid out as an export of Fria||el, is written as it was read."""

import csv

from tests.real.files import lines_of

NKO = "nqo_Nkoo"
ROUNDS = [
    ("translation", "translator"),
    *((f"verification_{n}", f"verifier_{n}") for n in (1, 2, 3)),
]


def test_the_nko_log_moves_in_and_out_unchanged(product, corpora):
    columns = {code: lines_of(corpora / "nllb-seed" / code) for code in ("eng_Latn", "bam_Latn")}
    count = len(columns["eng_Latn"])
    for number, (text, author) in enumerate(ROUNDS, 1):
        columns[f"{NKO}__{text}"] = lines_of(corpora / "nllb-seed-edits" / f"{NKO}.v{number}")
        columns[f"{NKO}__{author}"] = [f"{author}@example.org"] * count  # the log names nobody
    columns[f"{NKO}__final"] = lines_of(corpora / "nllb-seed" / NKO)
    with (product.folder / "in.csv").open("w", encoding="utf-8", newline="") as file:
        rows = zip(range(1, count + 1), *columns.values(), strict=True)
        csv.writer(file).writerows([["sid", *columns], *rows])

    product.run("org", "create", "nko")
    product.run("work", "move", "nko/seed", "in.csv")
    product.run("project", "export", "nko/seed", "--format", "friallel", "--output", "out.csv")

    assert (product.folder / "out.csv").read_bytes() == (product.folder / "in.csv").read_bytes()
    assert product.json("report", "status", "nko")[0]["finished"] == count
