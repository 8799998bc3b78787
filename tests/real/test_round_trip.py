"""NLLB-Seed, 6,193 segments in 41 languages, comes out as it went in."""

from tests.real.files import columns_of, lines_of, numbered


def test_seed_comes_back_unchanged_in_every_format(product, corpora, tmp_path):
    originals = sorted((corpora / "nllb-seed").iterdir())
    assert len(originals) == 41
    product.run("org", "create", "nko")
    product.run("dataset", "import", "nko/seed", *originals)

    for format in ("lines", "jsonl", "csv"):
        product.run("dataset", "export", "nko/seed", "--format", format, "--output", format)

    exported = sorted((tmp_path / "lines").iterdir())
    assert [file.name for file in exported] == [file.name for file in originals]
    for original, copy in zip(originals, exported, strict=True):
        assert copy.read_bytes() == original.read_bytes(), original.name
    columns = numbered({file.name: lines_of(file) for file in originals})
    for format in ("jsonl", "csv"):
        assert columns_of(tmp_path / format, format) == columns, format
