import re

from tests.real.friallel import SEGMENTS, write_export

CELLS_LIKE_A_FORMULA = 12
"""They start with a sign, and get an apostrophe."""


def test_the_nko_log_moves_in_and_out_unchanged(product, corpora):
    write_export(corpora, product.folder / "in.csv")
    product.run("org", "create", "nko")
    product.run("work", "move", "nko/seed", "in.csv")
    product.run("project", "export", "nko/seed", "--format", "friallel", "--output", "out.csv")

    before, after = ((product.folder / name).read_bytes() for name in ("in.csv", "out.csv"))
    assert re.subn(rb"(?<=[,\"])'(?=[-+])", b"", after) == (before, CELLS_LIKE_A_FORMULA)
    assert product.json("report", "status", "nko")[0]["finished"] == SEGMENTS
