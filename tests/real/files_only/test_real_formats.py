import pytest

from multitext.formats import reading
from multitext.formats.output import save
from multitext.formats.registry import FORMATS


@pytest.mark.parametrize(
    ("name", "languages", "columns", "count"),
    [
        ("memories/sat_pontoon.tmx", None, ["eng_Latn", "sat_Olck"], 2_091),
        ("memories/zgh_pontoon.tmx", None, ["eng_Latn", "zgh_Tfng"], 404),
        ("lexicons/en_ber.tsv", ["en", "zgh"], ["eng_Latn", "zgh_Tfng"], 4_051),
        ("lexicons/en_bm-Nkoo.tsv", ["en", "nqo"], ["eng_Latn", "nqo_Nkoo"], 4_435),
        ("lexicons/en_mfe.tsv", ["en", "mfe"], ["eng_Latn", "mfe_Latn"], 4_193),
    ],
)
def test_memories_and_word_lists_are_read_whole(corpora, name, languages, columns, count):
    table = reading.read([corpora / name], languages=languages)
    assert (table.columns, len(list(table.rows)), table.warnings) == (columns, count, [])


def test_nllb_seed_comes_back_byte_for_byte_as_line_files(corpora, tmp_path):
    table = reading.read([corpora / "nllb-seed", corpora / "nllb-seed-metadata.tsv"])
    save(table, FORMATS["lines"], tmp_path)
    assert (table.metadata, table.warnings) == (["URL"], [])
    for file in (corpora / "nllb-seed").iterdir():
        assert (tmp_path / file.name).read_bytes() == file.read_bytes(), file.name


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "jsonl", "parquet", "tmx", "xliff2"])
def test_flores_comes_back_from_every_format(corpora, tmp_path, format):
    def texts(path):
        return [[text.strip() for text in row.texts] for row in reading.read([path]).rows]

    path = tmp_path / f"dev{FORMATS[format].suffix}"
    save(reading.read([corpora / "flores-dev"]), FORMATS[format], path)
    assert texts(path) == texts(corpora / "flores-dev")
