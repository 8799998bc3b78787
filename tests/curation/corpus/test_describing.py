import json
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from random import Random
from xml.etree.ElementTree import fromstring

import msgspec
import pytest

from multitext.corpus.describing.figures import figures_of, maps_of
from multitext.corpus.describing.spreads import spread_of
from multitext.corpus.describing.statistics import Describing, Statistics, describe
from multitext.corpus.describing.vectors import Embedding, word_space
from multitext.corpus.plots.charts import bars
from multitext.errors import RefusalError
from multitext.text.words import fold, words
from tests.corpora import attempt, report, sentence, table

SVG = "{http://www.w3.org/2000/svg}"
TOPICS = [[f"{topic}{n}" for n in range(8)] for topic in ("fish", "tool")]


def topical():
    chance = Random(1)
    lines = (" ".join(chance.choices(chance.choice(TOPICS), k=10)) for _ in range(1500))
    return table(*zip(lines), columns="eng_Latn")


def test_words_types_hapaxes_and_ratios_are_counted_for_each_language():
    rows = [("The cat, the dog.", "Le chat et le chien Ω"), ("A cat", " "), ("", "")]
    found = describe(table(*rows), Describing(top=2))
    english, french = found.languages
    assert (found.segments, english.segments, french.segments) == (3, 2, 1)
    assert (english.words, english.types, english.hapaxes) == (6, 4, 2)
    assert english.commonest == [("the", 2), ("cat", 2)]
    assert (english.ratios, french.ratios.median) == (None, 1.33)
    assert french.scripts == [("Latn", 15), ("Grek", 1)]
    assert describe(table(*rows), Describing(keep_case=True)).languages[0].types == 5
    assert msgspec.convert(json.loads(json.dumps(asdict(found))), Statistics) == found


def test_counts_agree_with_the_one_word_splitter_across_batches():
    chance = Random(1)
    lines = [sentence(chance, 3, "aÉߊ߲߫中,' \u00a0\x1c") for _ in range(6000)]
    (found,) = describe(table(*zip(lines), columns="nqo_Nkoo"), Describing(top=1000)).languages
    expected = Counter(fold(word) for line in lines for word in words(line))
    assert (found.words, found.types) == (expected.total(), len(expected))
    assert all(expected[word] == count for word, count in found.commonest)
    assert dict(found.alphabet) == Counter("".join(lines))


def test_unseen_words_are_rated_by_occurrence_and_by_type():
    train = table(("One two",), columns="eng_Latn")
    found = describe(table(("one one two six", "un")), Describing(), against=train)
    english, french = (each.unseen for each in found.languages)
    assert (english.word_percent, english.type_percent) == (25, 33.33)
    assert (english.commonest, french) == ([("six", 1)], None)
    with pytest.raises(RefusalError, match="has none of"):
        describe(table(), Describing(), against=table(columns="nqo_Nkoo"))


def test_one_very_long_segment_does_not_flatten_a_histogram():
    spread = spread_of(Counter({1: 100, 3: 100, 9000: 1}))
    assert (spread.median, spread.max) == (3, 9000)
    assert spread.histogram == [(0, 0), (1, 100), (2, 0), (3, 101)]


@pytest.mark.parametrize("rows", [[], [("", "")], [("...", "a")], [("<&\x01\"'\uffff", "b b")]])
def test_any_corpus_gives_well_formed_plots_without_styles(rows):
    for language in describe(table(*rows), Describing()).languages:
        for figure in figures_of(language):
            assert not any("style" in [e.tag, *e.attrib] for e in fromstring(figure.svg).iter())


def test_a_label_stays_text_and_runs_in_its_own_direction():
    label = fromstring(bars("", [("<b>ߒߞߏ", 1)], "nqo_Nkoo")).find(f"{SVG}text")
    assert label.text == "<b>ߒߞߏ"
    assert [*map(label.get, ["lang", "direction", "text-anchor"])] == ["nqo-Nkoo", "rtl", "start"]


def test_the_report_and_each_plot_hold_the_fonts_that_they_need(tmp_path):
    (tmp_path / "in.csv").write_text("nqo_Nkoo,sat_Olck,eng_Latn\nߒߞߏ،,ᱚᱞ,<script>\n", "utf-8")
    assert report("stats", tmp_path / "in.csv", "--output", tmp_path / "out")["segments"] == 1
    files = {path.name: path.read_text("utf-8") for path in Path(tmp_path, "out").iterdir()}
    fonts = {name: text.count("data:font/woff2") for name, text in files.items()}
    assert (fonts["statistics.html"], fonts["nqo_Nkoo.characters.svg"]) == (2, 1)
    assert fonts["eng_Latn.words.svg"] == 0
    assert "<script" not in files.pop("statistics.html")
    assert all(fromstring(text).tag == f"{SVG}svg" for text in files.values())


def test_words_of_one_topic_are_nearest_and_a_seed_repeats_the_map():
    options = Embedding(words=["Fish0"], dimensions=10, neighbours=7, epochs=10)
    space = word_space(topical(), options)
    assert {word for word, _ in space.neighbourhoods[0].nearest} == set(TOPICS[0][1:])
    assert word_space(topical(), options) == space
    _, near = maps_of(space)
    assert "fish0" in [each.text for each in fromstring(near.svg).iter(f"{SVG}text")]


def test_vectors_are_saved_with_their_report(tmp_path):
    (tmp_path / "eng_Latn").write_text("".join(f"{r.texts[0]}\n" for r in topical().rows))
    options = ("--word", "tool1", "--neighbours", 1, "--epochs", 1, "--output", tmp_path / "out")
    assert report("vectors", tmp_path / "eng_Latn", *options)["types"] == 16
    assert (tmp_path / "out/eng_Latn.vec").read_text().startswith("16 100\n")
    assert "tool1" in (tmp_path / "out/eng_Latn.vectors.html").read_text("utf-8")
    assert "'bird' has a count of 0" in attempt("vectors", tmp_path, "--word", "bird").stderr


def test_too_little_text_and_a_missing_extra_are_named(monkeypatch):
    with pytest.raises(RefusalError, match="Give more text"):
        word_space(table(("a b", "c")), Embedding())
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(RefusalError, match=r"multitext\[analysis\]"):
        word_space(topical(), Embedding())
