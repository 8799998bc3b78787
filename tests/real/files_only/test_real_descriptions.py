import pytest

from multitext.corpus.transliteration.rules import Rules, included_text
from multitext.text.words import words
from tests.corpora import report
from tests.real.files import lines_of


def test_the_nko_seed_has_the_words_of_the_one_splitter(corpora):
    (found,) = report("stats", corpora / "nllb-seed/nqo_Nkoo")["languages"]
    assert (found["segments"], found["scripts"][0][0]) == (6193, "Nkoo")
    assert found["words"] == len(words(" ".join(lines_of(corpora / "nllb-seed/nqo_Nkoo"))))


@pytest.mark.parametrize(
    ("language", "name"),
    [
        ("tzm_Tfng", "tifinagh-latin"),
        ("taq_Tfng", "tifinagh-latin"),
        ("sat_Olck", "olchiki-latin"),
        ("nqo_Nkoo", "nko-latin"),
        ("bam_Latn", "latin-nko"),
    ],
)
def test_the_tables_map_every_character_of_flores_dev(corpora, language, name):
    rules = Rules(included_text(name))
    text = "\n".join(lines_of(corpora / f"flores-dev/{language}.dev"))
    assert rules.unmapped(rules.apply(text)) == []


def test_the_seeds_edit_log_gives_a_pair_for_each_edit(corpora, tmp_path):
    files = sorted((corpora / "nllb-seed-edits").iterdir())
    report("pairs", *files, "--output", tmp_path)
    before, after = (lines_of(tmp_path / f"nqo_Nkoo_{side}") for side in ("before", "after"))
    versions = list(zip(*map(lines_of, files), strict=True))
    edits = {(v[n], v[n + 1]) for v in versions for n in range(3) if v[n] != v[n + 1]}
    assert set(zip(before, after, strict=True)) <= edits
    assert len(before) == 7324 - 2  # two edits are to or from an empty line
