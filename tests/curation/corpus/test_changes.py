import json

import jiwer
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, TER

from multitext.corpus.changes import ChangeMeter, measure_changes
from multitext.site.cli import main

sentences = st.lists(st.sampled_from(["a", "B", "b", "ߊ߫", "c,"]), min_size=1, max_size=7).map(
    " ".join
)


@settings(max_examples=25)
@given(st.lists(st.tuples(sentences, sentences), max_size=5))
def test_running_sums_give_the_libraries_scores_for_the_changed_lines(pairs):
    pairs = [*pairs, ("a b c d e", "a b c d f")]
    old, new = map(list, zip(*(pair for pair in pairs if pair[0] != pair[1]), strict=True))
    found = measure_changes(pairs)
    assert found.bleu == pytest.approx(BLEU(tokenize="intl").corpus_score(old, [new]).score)
    assert found.ter == pytest.approx(TER().corpus_score(old, [new]).score)
    assert found.wer == pytest.approx(100 * jiwer.wer(new, old))
    assert found.cer == pytest.approx(100 * jiwer.cer(new, old))
    assert sum(found.histogram) == found.changed == len(old)


def test_a_divergence_on_a_threshold_is_not_above_it():
    found = measure_changes([("a", "a b"), ("a", "a b c d e"), ("a", "b"), ("a b", "b a")])
    assert (found.above_50, found.above_80) == (2, 1)
    assert found.histogram == [1, 0, 0, 0, 1, 0, 0, 1, 0, 1]
    assert found.token_divergence == pytest.approx((50 + 80 + 100 + 0) / 4)


@pytest.mark.parametrize(
    ("pairs", "changed", "wer"),
    [([], 0, 0), ([("a", "a")], 0, 0), ([("a", "")], 1, 100), ([("", "a"), ("", " ")], 2, 100)],
)
def test_empty_lines_and_unchanged_files_have_figures_too(pairs, changed, wer):
    found = measure_changes(pairs)
    assert (found.changed, found.wer) == (changed, wer)


def test_a_sample_for_ter_says_how_large_it_was():
    meter = ChangeMeter(ter_every=2)
    for _ in range(5):
        meter.add("a b", "a c")
    assert (meter.result().ter_segments, meter.result().ter) == (3, 50)


def run(tmp_path, command, *contents):
    files = [tmp_path / f"version{n}" for n in range(len(contents))]
    for file, content in zip(files, contents, strict=True):
        file.write_bytes(content.encode())
    return CliRunner().invoke(main, ["corpus", command, *map(str, files), "--json"])


def test_corpus_edits_compares_lines_verbatim(tmp_path):
    found = json.loads(run(tmp_path, "edits", "a\nb\n", "a \nb\n", "a \nb\u2028c\n").stdout)
    assert found["segments"] == 2
    assert [(each["edited"], each["mean_distance"]) for each in found["rounds"]] == [(1, 1), (1, 2)]


def test_corpus_compare_takes_the_correction_as_its_reference(tmp_path):
    found = json.loads(run(tmp_path, "compare", "a\nsame\n", "a b c d\nsame\n").stdout)
    assert (found["segments"], found["changed"], found["wer"]) == (2, 1, 75)


@pytest.mark.parametrize("command", ["edits", "compare"])
def test_files_of_unequal_length_are_refused_by_name(tmp_path, command):
    result = run(tmp_path, command, "a\n", "a\nb\n")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "version0 has 1 line but version1 has 2" in result.stderr
