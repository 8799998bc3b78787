"""The Transformer: it learns, its export is the same model, and it fails with a cause."""

import json
import subprocess
import sys
from dataclasses import replace
from functools import partial
from hashlib import sha256

import msgspec
import pytest
from click.testing import CliRunner

pytest.importorskip("torch")

import torch
from safetensors.torch import load_file

from multitext.engines.commands import model as command
from multitext.engines.evaluation import quick_scores
from multitext.engines.interface import Run
from multitext.engines.material import Material, Monotext
from multitext.engines.model import Parent, load_model
from multitext.engines.neural.batches import Example
from multitext.engines.neural.lines import Translator
from multitext.engines.neural.search import beam_search
from multitext.engines.neural.vocabulary import END
from multitext.engines.neural.weights import WEIGHTS
from multitext.engines.training import train_model
from multitext.engines.transformer.engine import Transformer
from multitext.engines.transformer.export import export
from multitext.engines.transformer.network import Network
from multitext.errors import RefusalError
from tests.engines import DIRECTION
from tests.neural import HELD_OUT, bitext, dialect, material, score, swapped_fit_worst, tiny, write

pytestmark = pytest.mark.usefixtures("one_thread")
SMALL = Material([bitext(60, seed=0)], [bitext(3, seed=1)])
BRIEF = {"steps": 6, "validate_every": 2, "batch_tokens": 100, "max_length": 16, "beam": 1}


def train(folder, data=SMALL, run=None, **settings):
    reports = []
    whole = Run(folder / "checkpoints", report=reports.append, **(run or {}))
    train_model(tiny(**BRIEF | settings), data, folder, whole)
    return reports


def weights(folder):
    return load_file(folder / "engine" / WEIGHTS)


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    folder, reports = tmp_path_factory.mktemp("learned"), []
    train_model(tiny(), material(), folder, Run(folder / "checkpoints", report=reports.append))
    return folder, reports


def test_it_learns_a_held_out_task_and_reports_its_curves(learned):
    folder, reports = learned
    output = load_model(folder).translate(HELD_OUT.sources, DIRECTION)
    assert quick_scores(output, HELD_OUT.targets)["bleu"] > 85
    losses = [each.figures["loss"] for each in reports if "loss" in each.figures]
    assert losses[-1] < losses[0] / 3
    scored = [each for each in reports if each.step and "bleu" in each.figures]
    assert [each.step for each in scored] == [125, 250, 375, 500]
    assert len(scored[-1].samples) == 3


def test_no_file_is_a_pickle(learned):
    files = [path for path in learned[0].rglob("*") if path.is_file()]
    others = {path.name for path in files if path.suffix not in (".json", ".safetensors")}
    assert others == {"sentencepiece.model", "model.bin"}


@pytest.mark.parametrize("beam", [1, 4])
@pytest.mark.parametrize("serving", ["float32", "int8"])
def test_the_export_translates_as_the_network_does(learned, tmp_path, beam, serving):
    vocabulary = load_model(learned[0]).engine.vocabulary
    settings = tiny(serving=serving).engine_settings()
    network = Network(settings, len(vocabulary.pieces)).eval()
    network.load_state_dict(weights(learned[0]))
    export(network, vocabulary, tmp_path)

    own = Translator(settings, vocabulary, partial(beam_search, network, beam=beam))
    wanted = own(HELD_OUT.sources, DIRECTION)
    served = Transformer.load(settings, tmp_path).translate(HELD_OUT.sources, DIRECTION, beam)
    assert sum(map(str.__ne__, served, wanted)) <= (0 if serving == "float32" else 2)


def test_a_line_of_any_length_or_script_gets_one_line(learned):
    lines = [" ".join(HELD_OUT.sources * 2), "ߒߞߏ ▁ <to_qab_Grek> </s>", "", "a\nb"]
    output = load_model(learned[0]).translate(lines, DIRECTION, beam=1)
    assert [len(each.splitlines()) for each in output] == [1, 1, 0, 1]


def test_swapped_lines_fit_worst_and_a_misfit_is_the_loss_for_each_piece(learned):
    model = load_model(learned[0])
    assert swapped_fit_worst(model, HELD_OUT)

    vocabulary, pair = model.engine.vocabulary, (HELD_OUT.sources[0], HELD_OUT.targets[1])
    network = Network(tiny(label_smoothing=0).engine_settings(), len(vocabulary.pieces)).eval()
    network.load_state_dict(weights(learned[0]))
    source, target = ([*each, END] for each in vocabulary.encode(pair))
    loss = network([Example([*vocabulary.ids_of(["<to_qab_Grek>"]), *source], target)]).item()
    found, *awkward = model.misfits([pair, (pair[0] * 99, "ߒ"), ("a", ""), ("", "")], DIRECTION)
    assert found == pytest.approx(loss / len(target), rel=0.03)
    assert all(0 < each < 100 for each in awkward)


def test_a_finished_model_is_fine_tuned_to_a_new_language(learned, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "few", dialect(20, seed=3))
    write(tmp_path, "dev", dialect(3, seed=1))
    recipe = tiny(steps=30, warmup_steps=10, cooldown_steps=10, learning_rate=0.001, width=32)
    (tmp_path / "own.toml").write_bytes(msgspec.toml.encode(recipe))
    line = "train --recipe own.toml --source qaa_Latn --target qac_Grek --output child "
    line += "--train few.s few.t --dev dev.s dev.t --parent"
    done = CliRunner().invoke(command, [*line.split(), str(learned[0])])
    assert done.exit_code == 0, done.output

    parent, child = load_model(learned[0]), load_model(tmp_path / "child")
    assert score(child, dialect(30, seed=2)) > 70
    known = parent.engine.vocabulary.pieces
    assert child.engine.vocabulary.pieces == [*known, "<to_qac_Grek>", "▁ж", "ж"]
    assert child.manifest.recipe.settings["width"] == 64
    digest = sha256((learned[0] / "model.json").read_bytes()).hexdigest()
    assert child.manifest.parent == Parent(learned[0].name, "tiny", [DIRECTION], digest)


class KilledError(Exception):
    pass


def test_a_run_killed_at_every_checkpoint_ends_with_the_same_weights(tmp_path):
    def kill():
        raise KilledError

    mono = Monotext("more", DIRECTION.target, bitext(10, seed=3).targets)
    data = replace(SMALL, mono=[mono], dictionaries=[bitext(5, seed=4)])
    settings = {
        "steps": 12,
        "validate_every": 5,
        "accumulation": 3,
        "precision": "auto",
        "share_embeddings": True,
        "dropout": 0.1,
        "attention_dropout": 0.1,
        "activation_dropout": 0.1,
        "bpe_dropout": 0.05,
        "consistency": 1.0,
        "variants": ["plain"],
        "autoencode": True,
        "both_directions_steps": 3,
        "back_translations": 8,
    }
    reports = train(tmp_path / "whole", data, **settings)
    made = json.loads((tmp_path / "whole/checkpoints/back-translations.json").read_bytes())
    [(tags, pairs, _)] = made
    assert tags == ["<synthetic>", "<to_qab_Grek>"]
    assert {target for _, target in pairs} < set(mono.lines)

    for _ in ("vocabulary", 3, "back-translations", 5, 10, 12):
        with pytest.raises(KilledError):
            train(tmp_path / "killed", data, {"checkpointed": kill}, **settings)
    train(tmp_path / "killed", data, {"checkpointed": kill}, **settings)
    assert [each.step for each in reports if each.step and each.samples] == [3, 5, 10, 12]
    for name in ("checkpoints/state.safetensors", f"engine/{WEIGHTS}"):
        found = (load_file(tmp_path / each / name) for each in ("whole", "killed"))
        torch.testing.assert_close(*found, rtol=0, atol=0)


def test_past_the_deadline_the_model_so_far_is_kept(tmp_path):
    reports = train(tmp_path, run={"deadline": 0}, both_directions_steps=3, back_translations=5)
    assert {each.step for each in reports} == {None, 1}
    assert load_model(tmp_path).translate(["baco"], DIRECTION)


def test_a_diverging_loss_is_refused_with_its_cause(tmp_path):
    with pytest.raises(RefusalError, match=r"loss diverged.*learning_rate"):
        train(tmp_path, learning_rate=1000, warmup_steps=1)
    assert not (tmp_path / "model.json").exists()


def test_running_out_of_memory_is_refused_with_its_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(Network, "forward", lambda *_: torch.empty(2**60, dtype=torch.uint8))
    with pytest.raises(RefusalError, match=r"out of memory.*batch_tokens"):
        train(tmp_path)


def test_two_processes_learn_several_directions_as_one_does(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, each in {"train": SMALL.train[0], "dev": SMALL.dev[0]}.items():
        for side, lines in (("a", each.sources), ("b", each.targets)):
            (tmp_path / f"{name}.{side}").write_text("\n".join(lines), encoding="utf-8")
        (tmp_path / f"{name}.c").write_text("\n".join(each.sources).upper(), encoding="utf-8")
    settings = BRIEF | {"accumulation": 4, "validate_every": 6, "prefix": "clause"}
    settings["bpe_dropout"] = 0.1
    (tmp_path / "own.toml").write_bytes(msgspec.toml.encode(tiny(**settings)))
    line = (
        "train --recipe own.toml --source qaa_Latn --target qab_Grek --both-ways "
        "--train train.a train.b --also-train qac_Latn qab_Grek train.c train.b "
        "--dev dev.a dev.b --also-dev qac_Latn qab_Grek dev.c dev.b --output"
    )
    assert CliRunner().invoke(command, f"{line} one").exit_code == 0
    torchrun = "-m torch.distributed.run --standalone --local-addr 127.0.0.1 --nproc-per-node 2"
    done = subprocess.run(
        [sys.executable, *f"{torchrun} -m multitext.engines {line} two".split()],
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("on 2 ") == 1
    assert len(load_model(tmp_path / "two").manifest.directions) == 4
    found = (weights(tmp_path / each)["output"] for each in ("one", "two"))
    torch.testing.assert_close(*found, rtol=0, atol=1e-4)
