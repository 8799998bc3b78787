from bisect import bisect_left
from functools import partial
from itertools import accumulate

from tests.corpora import report
from tests.real.files import lines_of


def test_seed_bitexts_align_as_published_but_for_its_one_wrong_pair(corpora, tmp_path):
    others = [p for p in corpora.glob("nllb-seed-unaligned/*/*") if p.name != "eng_Latn"]
    pairs = [word for path in others for word in ("--pair", path.with_name("eng_Latn"), path)]
    report("align", "--reference", corpora / "nllb-seed/eng_Latn", *pairs, "--output", tmp_path)
    differences = [
        (path.name, number, found)
        for path in tmp_path.iterdir()
        for number, (found, published) in enumerate(
            zip(lines_of(path), lines_of(corpora / "nllb-seed" / path.name), strict=True), 1
        )
        if found.strip() != published.strip()
    ]
    assert len(list(tmp_path.iterdir())) == 39
    assert differences == [("knc_Latn", 1405, "")]


def test_the_french_lines_of_the_bambara_seed_are_found_without_a_sample(corpora, tmp_path):
    found = report(
        "clean", corpora / "nllb-seed/bam_Latn", "--step", "language", "--output", tmp_path
    )
    assert [int(note["id"]) for note in found["notes"]] == [5294, *range(5310, 5315)]


def test_cleaning_leaves_no_arabic_comma_in_nko_and_drops_no_good_line(corpora, tmp_path):
    files = [corpora / f"flores-dev/{code}.dev" for code in ("eng_Latn", "nqo_Nkoo")]
    assert report("clean", *files, "--output", tmp_path)["dropped"] == {}
    assert "\u060c" in files[1].read_text("utf-8")
    assert "\u060c" not in (tmp_path / "nqo_Nkoo").read_text("utf-8")


def test_santali_paragraphs_come_apart_into_sentences_that_belong_together(corpora, tmp_path):
    given = {k: lines_of(corpora / f"flores-dev/{k}.dev") for k in ("eng_Latn", "sat_Olck")}
    for code, lines in given.items():
        paragraphs = (" ".join(lines[at : at + 4]) + "\n" for at in range(0, len(lines), 4))
        (tmp_path / code).write_text("".join(paragraphs), "utf-8")
    report("sentences", *tmp_path.iterdir(), "--by-length", "--output", tmp_path / "out")

    def ends(lines):
        return list(accumulate(len("".join(line.split())) for line in lines))

    def origins(code):
        """The given line in which each sentence ends."""
        return map(partial(bisect_left, ends(given[code])), ends(lines_of(tmp_path / "out" / code)))

    agreed = [a == b for a, b in zip(*map(origins, given), strict=True)]
    assert sum(agreed) > 0.97 * len(agreed) > 950


def test_word_lists_join_through_english_and_split_without_overlap(corpora, tmp_path):
    morisien = ("--labelled", corpora / "lexicons/en_mfe.tsv", "eng_Latn,mfe_Latn")
    nko = ("--labelled", corpora / "lexicons/en_bm-Nkoo.tsv", "eng_Latn,nqo_Nkoo")
    assert report("pivot", *morisien, *nko, "--output", tmp_path / "all")["rows"] == 4032
    report("split", tmp_path / "all", "--output", tmp_path)
    assert not report("overlap", tmp_path / "test", "--against", tmp_path / "train")["notes"]
