import json

import pytest
from click.testing import CliRunner

from multitext.engines.commands.compare import compare
from multitext.engines.evaluation import significance
from multitext.engines.interface import Run
from multitext.engines.recipes import parse_recipe
from multitext.engines.training import train_model
from multitext.errors import RefusalError
from tests.engines import HELD_OUT, material

UNTUNED = 'engine = "phrase-based"\n[settings]\ntuning_rounds = 0\ntransliterate = false\nbeam = 4'
SOURCES, TARGETS = HELD_OUT.sources[:8], HELD_OUT.targets[:8]


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"sources": SOURCES, "right": TARGETS, "faulty": [f"{e} ω" for e in TARGETS]}
    for name, lines in (files | {"short": TARGETS[1:]}).items():
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
    return lambda line: CliRunner().invoke(compare, line.split(), catch_exceptions=False).stdout


def test_files_and_models_are_compared_on_both_references_and_across_beams(command, tmp_path):
    train_model(parse_recipe(UNTUNED, "own"), material(60), tmp_path / "m", Run(tmp_path / "c"))
    asked = "--references faulty --corrected right --input sources --beam 1"
    rows = json.loads(command(f"right m {asked} --csv table.csv --json"))
    assert [(row["system"], row["beam"]) for row in rows] == [("right", None), ("m", 4), ("m", 1)]
    corrected = rows[0]["corrected"]
    assert corrected["correction"]["deltas"]["chrf++"] == 100 - rows[0]["chrf++"] > 0
    assert corrected["correction"]["p_values"]["chrf++"] < 0.05
    assert rows[1]["corrected"]["deltas"]["chrf++"] < 0
    assert len((tmp_path / "table.csv").read_text("utf-8").splitlines()) == 1 + 3 * 2 * 3
    assert "(p = " in command("right faulty --references right")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("short --references right", "short has 7 lines but needs 8"),
        ("right --references right --corrected short", "short has 7 lines"),
        ("right --references right --beam 2", "needs a model"),
        ("right --references right --csv faulty", "must be a new file"),
    ],
)
def test_what_does_not_fit_is_refused(command, line, cause):
    with pytest.raises(RefusalError, match=cause):
        command(line)


def test_outputs_that_do_not_differ_are_not_significantly_different():
    assert significance(SOURCES, [SOURCES], TARGETS) == [{"bleu": 1, "chrf++": 1, "ter": 1}]


def test_three_segments_cannot_make_a_difference_significant():
    [found] = significance(SOURCES[:3], [TARGETS[:3]], TARGETS[:3])
    assert found["chrf++"] == 0.25
