from tests.real.friallel import SEGMENTS, write_export


def test_the_nko_log_moves_in_and_out_unchanged(product, corpora):
    write_export(corpora, product.folder / "in.csv")
    product.run("org", "create", "nko")
    product.run("work", "move", "nko/seed", "in.csv")
    product.run("project", "export", "nko/seed", "--format", "friallel", "--output", "out.csv")

    assert (product.folder / "out.csv").read_bytes() == (product.folder / "in.csv").read_bytes()
    assert product.json("report", "status", "nko")[0]["finished"] == SEGMENTS
