"""`multitext model`, its recipes and its scores."""

import json
import subprocess
import sys

import pytest
import sacrebleu
from click.testing import CliRunner

from multitext.engines.evaluation import evaluate
from multitext.engines.recipes import recipe_named, recipe_names
from multitext.site.cli import main
from tests.engines import HELD_OUT, bitext

LANGUAGES = "--source qaa_Latn --target qab_Grek"
TRAIN = f"train {LANGUAGES} --output model --train train.s train.t --dev test.s test.t"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, each in {"train": bitext(400, 0), "test": HELD_OUT}.items():
        (tmp_path / f"{name}.s").write_text("\n".join(each.sources), encoding="utf-8")
        (tmp_path / f"{name}.t").write_text("\n".join(each.targets), encoding="utf-8")


def attempt(line):
    return CliRunner().invoke(main, ["model", *line.split()])


def run(line):
    done = attempt(line)
    assert done.exit_code == 0, done.output
    return done.stdout


def test_a_model_is_trained_used_and_scored_as_sacrebleu_scores_it(tmp_path):
    with (tmp_path / "test.s").open("a") as file:
        file.write(" and some unknown words")
    assert "Unrelated text scores" in run(f"{TRAIN} --recipe dictionary")
    run(f"translate model {LANGUAGES} --input test.s --output out")
    scores = json.loads(run("evaluate --hypotheses out --references test.t --json"))

    output, wanted = (tmp_path / "out").read_text("utf-8").splitlines(), [HELD_OUT.targets]
    assert scores["bleu"] == sacrebleu.corpus_bleu(output, wanted, tokenize="intl").score > 50
    assert scores["chrf++"] == sacrebleu.corpus_chrf(output, wanted, word_order=2).score
    assert scores["ter"] == sacrebleu.corpus_ter(output, wanted).score
    assert "tok:intl" in scores["signatures"]["bleu"]
    assert 0 < scores["unrelated"]["chrf++"] < 40
    assert 0 < scores["intervals"]["bleu"] < 20

    manifest = json.loads((tmp_path / "model/model.json").read_text("utf-8"))
    assert manifest["scores"][0]["dev"] == scores
    assert [each["segments"] for each in manifest["data"]] == [400, 30]
    assert "holds a model already" in attempt(f"{TRAIN} --recipe dictionary").stderr
    backwards = "translate model --source qab_Grek --target qaa_Latn --input test.t --output -"
    assert "not translate from qab_Grek to qaa_Latn" in attempt(backwards).stderr


def test_an_output_that_is_mostly_wrong_still_gets_intervals():
    assert evaluate(["a b c d", "", "x"], ["a b c d", "e f", "g"]).intervals["bleu"] > 0


def test_a_real_difference_is_significant():
    line = "evaluate --hypotheses test.t --references test.t --baseline test.s --json"
    assert json.loads(run(line))["p_values"]["chrf++"] < 0.01


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("evaluate --hypotheses train.t --references test.t", "train.t has 400. Line files"),
        (f"{TRAIN} --train train.s test.t", "test.t has 30 lines but train.s has 400"),
        (f"{TRAIN} --recipe moses", "There is no recipe moses"),
        (f"translate model {LANGUAGES} --input test.s --output out", "no finished model"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_nothing(line, cause, tmp_path):
    assert cause in attempt(line).stderr
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('engine = "moses"', "must be one of dictionary, phrase-based"),
        ('engine = "phrase-based"\n[settings]\nbeem = 5', "unknown field `beem`"),
        ('engine = "phrase-based"\n[settings]\nbeam = 0', "`$.beam`"),
        ("engine = ", "The recipe own has a fault"),
    ],
)
def test_a_recipe_is_checked_before_any_work(text, cause, tmp_path):
    (tmp_path / "own.toml").write_text(text, encoding="utf-8")
    assert cause in attempt(f"{TRAIN} --recipe own.toml").stderr
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("name", recipe_names())
def test_a_printed_recipe_is_the_same_recipe(name, tmp_path):
    (tmp_path / "own.toml").write_text(printed := run(f"recipes {name}"), encoding="utf-8")
    assert run("recipes own.toml") == printed
    assert recipe_named(name).description


def test_the_engines_run_where_django_cannot_be_imported():
    start = "import runpy, sys; sys.modules['django'] = None; runpy.run_module('multitext.engines', run_name='__main__')"  # noqa: E501
    line = [sys.executable, "-c", start, *f"{TRAIN} --recipe dictionary".split()]
    done = subprocess.run(line, capture_output=True, encoding="utf-8")
    assert "chrF++" in done.stdout, done.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("evaluate --hypotheses long --references long", "too long to score"),
        (f"{TRAIN} --dev long long", "A line of long has"),
        (f"train {LANGUAGES} --output model/a --train long long --dev test.s test.t", "1 to 120"),
        (f"train {LANGUAGES} --output model --train test.s test.t --dev hid hid", "no visible"),
        (f"{TRAIN} --also-mono qaa_Latn train.s", "no use for monolingual text in qaa_Latn"),
        (f"translate model {LANGUAGES} --input test.s --output test.s", "change the input"),
        (f"translate model {LANGUAGES} --input test.s --output no/out", "There is no folder"),
    ],
)
def test_awkward_files_are_refused_and_leave_nothing(line, cause, tmp_path):
    (tmp_path / "long").write_text("word " * 1001, encoding="utf-8")
    (tmp_path / "hid").write_text("\u200b", encoding="utf-8")
    assert cause in attempt(line).stderr
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("name", ["engine", "checkpoints"])
def test_training_never_deletes_what_it_did_not_write(name, tmp_path):
    (own := tmp_path / "model" / name / "own").mkdir(parents=True)
    assert "training would replace" in attempt(TRAIN).stderr
    assert own.exists()


def test_the_log_tells_of_dev_text_in_training_and_of_tuning_that_was_cut_short(tmp_path):
    # The corpus that is nearest to the dev set has no pair that is short enough to learn from.
    for side, texts in {"s": HELD_OUT.sources, "t": HELD_OUT.targets}.items():
        (tmp_path / f"whole.{side}").write_text(" ".join(texts * 2), encoding="utf-8")
    done = attempt(f"{TRAIN} --train whole.s whole.t --mono test.t --max-minutes 0.000001")
    assert done.exit_code == 0
    assert "has text of 30 dev pairs" in done.stderr
    assert "Time is up, after 0 of 5 tuning rounds" in done.stderr


def test_a_damaged_model_is_refused(tmp_path):
    run(f"{TRAIN} --recipe dictionary")
    (tmp_path / "model/engine/dictionary.json").write_bytes(b"[{")
    done = attempt(f"translate model {LANGUAGES} --input test.s --output out")
    assert "dictionary.json is missing or damaged" in done.stderr
