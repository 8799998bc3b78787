"""The GRU, and transfer in one run, which the same training shows."""

from dataclasses import replace

import msgspec
import pytest
from click.testing import CliRunner

pytest.importorskip("torch")

import torch
from safetensors.torch import load_file
from torch.nn.utils.rnn import PackedSequence

from multitext.engines.commands import model as command
from multitext.engines.interface import Run
from multitext.engines.material import Material, Monotext
from multitext.engines.model import load_model
from multitext.engines.neural import sharing
from multitext.engines.neural.batches import Example
from multitext.engines.neural.transfer import parent_material
from multitext.engines.neural.vocabulary import END, START, Vocabulary
from multitext.engines.recipes import parse_recipe, recipe_named
from multitext.engines.recurrent.layers import Gru, Steps
from multitext.engines.recurrent.network import Network
from multitext.engines.training import train_model
from multitext.errors import RefusalError
from tests.engines import DIRECTION
from tests.neural import DIALECT, bitext, dialect, score, swapped_fit_worst, tiny, write

pytestmark = pytest.mark.usefixtures("one_thread")
FEW = Material([dialect(20, seed=3)], [dialect(3, seed=1)])
TEST = dialect(30, seed=2)
FINE_TUNING = {"steps": 30, "warmup_steps": 10, "cooldown_steps": 10, "learning_rate": 0.002}
BRIEF = {"steps": 2, "validate_every": 1, "width": 8, "max_length": 16, "beam": 1, "average": 1}
BATCH = [Example([5, END], [8, 9, 7, END]), Example([9, 6, 7, END], [10, END])]


def train(folder, data, recipe, **run):
    return train_model(recipe, data, folder, Run(folder / "checkpoints", **run))


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gru")
    for name, each in {"few": FEW.train[0], "dev": FEW.dev[0], "more": bitext(1000, 0)}.items():
        write(folder, name, each)
    parent = {name: recipe_named("tiny-gru").settings[name] for name in FINE_TUNING}
    recipe = tiny("tiny-gru", **FINE_TUNING, parent=parent)
    (folder / "own.toml").write_bytes(msgspec.toml.encode(recipe))
    line = (
        "train --recipe own.toml --source qaa_Latn --target qac_Grek --output model "
        "--train few.s few.t --dev dev.s dev.t --parent-train qaa_Latn qab_Grek more.s more.t"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        done = CliRunner().invoke(command, line)
    assert done.exit_code == 0, done.output
    return load_model(folder / "model")


@pytest.mark.parametrize("beam", [1, 4])
def test_it_learns_a_language_from_twenty_pairs_and_a_related_one(learned, beam):
    assert score(learned, TEST, beam) > 75
    assert sum(each.endswith(" ж") for each in learned.translate(TEST.sources, DIALECT, beam)) > 24
    assert learned.manifest.directions == [DIALECT]
    assert [each.use for each in learned.manifest.data] == ["train", "dev", "parent-train"]


def test_twenty_pairs_alone_are_not_enough(tmp_path):
    assert score(train(tmp_path, FEW, tiny("tiny-gru", steps=40, beam=1)), TEST) < 40


def test_swapped_lines_fit_worst(learned):
    assert swapped_fit_worst(learned, TEST)


def test_the_widest_beam_works_with_a_small_vocabulary(learned):
    assert learned.translate(["baco"], DIALECT, beam=1000) != [""]


def test_the_recurrence_is_pytorchs_in_value_and_gradient():
    torch.manual_seed(0)
    gru, sizes = Gru(3, 4), [3, 3, 2, 1]
    inputs, first = torch.randn(9, 3, requires_grad=True), torch.randn(3, 4, requires_grad=True)
    theirs = gru(PackedSequence(inputs, torch.tensor(sizes)), first[None])[0].data
    given, slopes = (inputs, first, *gru.parameters()), torch.randn(9, 4)
    found = (gru.read(inputs, sizes, first), theirs)
    torch.testing.assert_close(*((e, *torch.autograd.grad(e, given, slopes)) for e in found))


def test_the_mirror_turns_each_sentence_around():
    steps = Steps.of([[1], [2, 3, 4], [5, 6]], torch.device("cpu"))
    turned = steps.rows.pad(steps.rows.pieces[steps.mirror, None])
    assert turned[..., 0].tolist() == [[1, 0, 0], [4, 3, 2], [6, 5, 0]]


@pytest.mark.parametrize("bidirectional", [True, False])
def test_a_batch_has_the_chances_that_the_search_sees_alone(bidirectional):
    changes = {"bidirectional": bidirectional, "encoder_layers": 2, "vocabulary": 300}
    settings = tiny("tiny-gru", **changes).engine_settings()
    network, wanted = Network(settings, 300), []
    for source, target in BATCH:
        state, total = network.start([source]), 0
        for position, (read, written) in enumerate(zip([START, *target], target, strict=False)):
            logits, state = network.advance(state, torch.tensor([read]), position)
            total += logits.log_softmax(-1)[0, written].item()
        wanted.append(total)
    assert network.log_chances(BATCH).tolist() == pytest.approx(wanted, rel=1e-5)
    assert settings.weights == pytest.approx(sum(p.numel() for p in network.parameters()), rel=0.02)


class KilledError(Exception):
    pass


@pytest.mark.parametrize("name", ["tiny-gru", "tiny"])
def test_both_stages_killed_at_every_checkpoint_end_with_the_same_weights(tmp_path, name):
    def kill():
        raise KilledError

    data, reports = replace(FEW, parent_train=[bitext(60, seed=0)]), []
    recipe = tiny(name, **BRIEF, dropout=0.1, precision="auto", parent_both_ways=True)
    train(tmp_path / "whole", data, recipe, report=reports.append)
    for _ in ("vocabulary", "parent 1", "parent 2", "parent's weights", 1, 2):
        with pytest.raises(KilledError):
            train(tmp_path / "killed", data, recipe, checkpointed=kill)
    train(tmp_path / "killed", data, recipe, checkpointed=kill)
    found = (load_file(tmp_path / e / "engine/weights.safetensors") for e in ("whole", "killed"))
    torch.testing.assert_close(*found, rtol=0, atol=0)
    assert [each.step for each in reports if each.samples] == [1, 2]
    assert [each.progress for each in reports] == sorted(each.progress for each in reports)


def test_a_parent_without_dev_data_holds_some_out_of_all_its_corpora():
    settings = tiny(parent_both_ways=True).engine_settings()
    parent = parent_material(replace(FEW, parent_train=[bitext(200, 0), dialect(90, 0)]), settings)
    assert parent.directions == [DIRECTION, DIALECT, DIRECTION.backwards, DIALECT.backwards]
    assert not parent.dev_pairs_seen


def test_a_large_corpus_leaves_pieces_for_the_language_to_come(monkeypatch):
    monkeypatch.setattr(sharing, "ENOUGH_LINES", 1)
    later = Monotext("later", "rus_Cyrl", [f"{n} язык" for n in range(10)])
    data = Material([bitext(1000, seed=0)], FEW.dev, vocabulary=[later])
    model = sharing.shared_vocabulary(tiny(vocabulary=340).engine_settings(), data, None, None)
    assert "▁язык" in Vocabulary(model).pieces


@pytest.mark.parametrize(
    ("recipe", "changes", "parent", "cause"),
    [
        ("dictionary", {}, "model", "has no parent"),
        ("tiny", {}, "nothing", "holds no finished model"),
        ("tiny", {}, "model", "transformer model cannot start from a gru model"),
        ("tiny-gru", {"parent_train": FEW.train}, "model", "not both"),
        ("tiny-gru", {"parent_dev": FEW.dev}, None, "parent's training data has no segment"),
        ("tiny-gru", {"parent_train": FEW.train}, None, "too few pairs to hold some out"),
        ("post-editor", {}, None, "stays in one language"),
        ("tiny-gru", {"train": []}, None, "no training pair from qaa_Latn to qac_Grek"),
    ],
)
def test_a_run_that_cannot_work_is_refused_and_leaves_nothing(
    learned, tmp_path, recipe, changes, parent, cause
):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/model.json").write_bytes(msgspec.json.encode(learned.manifest))
    data, folder = replace(FEW, **changes), parent and tmp_path / parent
    with pytest.raises(RefusalError, match=cause):
        train(tmp_path / "new", data, recipe_named(recipe), parent=folder)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(("text", "cause"), [("width = 8", "width"), ("steps = 0", "parent's")])
def test_a_parents_settings_are_checked_with_the_recipe(text, cause):
    with pytest.raises(RefusalError, match=cause):
        parse_recipe(f'engine = "gru"\n[settings.parent]\n{text}', "own")
