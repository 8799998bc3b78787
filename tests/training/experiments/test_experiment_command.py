import json
import shlex
import subprocess
import sys
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from multitext.jobs import runner
from multitext.site.cli import following, main
from tests.engines import HELD_OUT
from tests.experiments import SOURCE, SPECK, TARGET, add_made_up
from tests.jobs import run_waiting_jobs

DATA = f"--direction {SOURCE} {TARGET} --train dataset:made-up"


@pytest.fixture
def command(in_scope, monkeypatch, tmp_path):
    """A child process could not see the test's transaction, so the jobs run in this one."""
    add_made_up()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runner, "start", lambda **conditions: None)
    monkeypatch.setattr(
        following.time, "sleep", lambda seconds: run_waiting_jobs(lane__in=["short", "long"])
    )
    return lambda line: CliRunner().invoke(main, ["experiment", *shlex.split(line)])


def test_an_experiment_from_start_to_download(command, tmp_path):
    assert "dataset:made-up" in command("corpora nko").stdout
    first = command(f"start nko/one {DATA} --recipe dictionary")
    assert "Taking a snapshot" in first.stderr
    assert all(heading in first.stdout for heading in ("overlap", "length ratio", "unrelated"))
    second = command(f"start nko/two {DATA} --train dataset:made-up --recipe dictionary --detach")
    assert "experiment show nko/two" in second.stderr
    assert "cancelled" in command("cancel nko/two").stderr
    assert command("resume nko/two").exit_code == 0
    assert json.loads(command("show nko/two --json").stdout)["counts"][0]["repeats"] == 2
    table = command("compare nko one two").stdout
    assert "(p = " in table
    assert max(map(len, table.splitlines())) < 100
    assert command(f"translate nko/one '{HELD_OUT.sources[0]}'").stdout.strip()
    test = f"--test experiment:one --direction {SOURCE} {TARGET}"
    command(f"sources nko {test} --output sources.txt")
    assert "chrf++" in command(f"upload nko/copy sources.txt {test}").stdout
    table = command("compare nko one copy --corrected dataset:made-up --csv table.csv").stdout
    assert table.count("correction +0.00 (p = 1.000)") == 6
    assert (tmp_path / "table.csv").read_text().count(",copy,") == 6
    assert "has no model" in command("download nko/copy --output copy.zip").stderr
    command("delete nko/copy")
    command("download nko/one --output one.zip")
    assert "model.json" in ZipFile(tmp_path / "one.zip").namelist()
    command("delete nko/one")
    assert [each["name"] for each in json.loads(command("list nko --json").stdout)] == ["two"]


def test_it_does_not_wait_for_a_gpu_worker_that_is_not_there(command, tmp_path):
    (tmp_path / "speck.toml").write_text(SPECK)
    done = command(f"start nko/one {DATA} --recipe speck.toml --gpu")
    assert done.exit_code == 1
    assert "No GPU worker is running" in done.stderr


def test_a_device_is_only_for_a_gpu_worker():
    assert "--device needs --gpu" in CliRunner().invoke(main, ["worker", "--device=0"]).stderr


def test_the_web_process_loads_no_engine():
    code = """
import sys, django
django.setup()
import multitext.web.views.experiments, multitext.experiments.api.views
import multitext.web.views.comparing, multitext.experiments.api.comparing
from multitext.experiments import checking, plans
for recipe in plans.recipes():
    if recipe.engine == "pretrained" or recipe.kind.is_paid:  # this site offers none
        recipe.engine_settings()
    else:
        checking.check_recipe(recipe, gpu=recipe.kind.is_neural)
heavy = {"torch", "ctranslate2", "sentencepiece", "transformers", "openai", "anthropic"}
print(*{*heavy, "multitext.engines.model"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == []
