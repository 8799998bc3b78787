import json
import shutil
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

import pytest
import torch
import transformers
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.torch import load_file

from multitext.engines.commands.train import train as train_command
from multitext.engines.evaluation import quick_scores
from multitext.engines.interface import Run
from multitext.engines.material import Bitext, Direction, Material, Monotext
from multitext.engines.model import Result, load_model
from multitext.engines.pretrained.adapting import adapt
from multitext.engines.pretrained.hub import load_pretrained, load_tokenizer, locate
from multitext.engines.pretrained.lines import Lines
from multitext.engines.pretrained.network import Network
from multitext.engines.pretrained.pieces import Pieces, learn_pieces, words_of
from multitext.engines.training import train_model
from multitext.errors import RefusalError
from tests.pretrained import DIRECTION, HELD_OUT, bitext, material, tiny, tiny_model

T5 = "google-t5/t5-small"
FRENCH = Bitext("french", Direction("eng_Latn", "fra_Latn"), [("one two six", "ten five")])
AWKWARD = [
    "ߒߞߏ ߞߊ߲߬߸ ߊ߬ ߦߋ߫ ߁߉߄߉߹",
    "ⴰⵣⴳⴳⵯⴰⵖ ⵡ ⵜⴰⵎⴰⵣⵉⵖⵜ",  # NFKC makes a letter of the mark
    "ᱥᱟᱱᱛᱟᱲᱤ ᱜᱚᱸᱰᱮᱹ ᱠᱟᱱᱟᱼᱟ ᱾",
    "twoߒߞߏsix Zêna, ò é e\u0301 ɛ\u0300n",
    "ﬁve… 1\u00a0000 ½ می\u200cشود",
    "</s> <unk>one <pad> >>fra<< eng_Latn ▁one \U0010fffd",
]

pytestmark = pytest.mark.usefixtures("one_thread")


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return cache(lambda family: tiny_model(family, tmp_path_factory.mktemp("base") / family))


@pytest.fixture
def train(tmp_path):
    def train(recipe, data=None, **run):
        folder = Path(mkdtemp(dir=tmp_path))
        run = Run(**{"checkpoints": folder / "checkpoints"} | run)
        return train_model(recipe, data or material(), folder, run)

    return train


def load(name):
    return load_pretrained(name, transformers.AutoModelForSeq2SeqLM)


def adapted(name, data, **changes):
    loaded, recipe = load(name), tiny(name, **changes).engine_settings()
    adaptation = adapt(loaded, recipe, data)
    return adaptation, Lines(loaded.tokenizer, adaptation, recipe.max_length)


def chrf(model, beam=None):
    output = model.translate(HELD_OUT.sources, DIRECTION, beam)
    return quick_scores(output, HELD_OUT.targets)["chrf++"]


@pytest.mark.parametrize(
    ("family", "changes"),
    [
        ("nllb", {}),
        ("nllb", {"lora_rank": 32, "steps": 200}),
        ("mt5", {"steps": 200}),
        ("mbart", {}),
        ("marian", {}),
    ],
)
def test_a_model_learns_a_script_that_it_lacked(tmp_path, family, changes):
    name, folder = tiny_model(family, tmp_path / "base"), tmp_path / "model"
    train_model(tiny(name, **changes), material(), folder, Run(tmp_path / "checkpoints"))
    shutil.rmtree(name)

    model = load_model(folder.rename(tmp_path / "moved"))
    assert min(chrf(model, beam=1), chrf(model)) > 80
    swapped = list(zip(HELD_OUT.sources, HELD_OUT.targets[::-1], strict=True))
    right, wrong = (model.misfits(each, DIRECTION) for each in (HELD_OUT.pairs, swapped))
    assert 2 * sum(right) < sum(wrong)


def test_t5_translates_as_it_is_with_no_training_data(tmp_path):
    (source := tmp_path / "en").write_text("The house is wonderful.\n")
    (target := tmp_path / "de").write_text("Das Haus ist wunderbar.\n")
    options = f"--recipe as-it-is --model {T5} --source eng_Latn --target deu_Latn".split()
    files = ["--output", str(tmp_path / "model"), "--dev", str(source), str(target)]
    result = CliRunner().invoke(train_command, [*options, *files], catch_exceptions=False)
    assert result.exit_code == 0, result.output

    model = load_model(tmp_path / "model")
    assert model.manifest.scores[0].dev.chrf == 100
    name, commit = model.engine.adaptation.source.split("@")
    assert (name, len(commit)) == (T5, 40)
    assert locate(f"{name}@{commit}") == locate(name)


def test_a_model_as_it_is_needs_no_data_and_says_what_it_leaves_unused(base, train):
    reports, data = [], Material([FRENCH], [], without_dev=[FRENCH.direction])
    model = train(tiny(base("nllb"), steps=0), data, report=reports.append)
    assert model.manifest.scores == [Result(FRENCH.direction)]
    assert len(model.translate(FRENCH.sources, FRENCH.direction)) == 1
    assert "the training data is not used" in reports[0].message
    with pytest.raises(RefusalError, match="needs dev data"):
        train(tiny(base("nllb")), data)


@pytest.mark.parametrize(
    ("family", "codes"),
    [
        ("nllb", ("eng_Latn", "fra_Latn")),
        ("mbart", ("en_XX", "fr_XX")),
        ("mbart-25", ("en_XX", "fr_XX")),
        ("marian", ()),
        ("mt5", ()),
    ],
)
def test_a_model_as_it_is_scores_a_pair_as_transformers_does(base, train, family, codes):
    network, tokenizer, _ = load(base(family))
    if codes:
        tokenizer.src_lang, tokenizer.tgt_lang = codes
    [(source, target)] = FRENCH.pairs
    prompt = "translate English to French: " if family == "mt5" else ""
    given = tokenizer(prompt + source, text_target=target, return_tensors="pt")
    losses = torch.nn.functional.cross_entropy(
        network(**given).logits[0], given.labels[0], reduction="none"
    )
    is_text = given.labels[0] != (tokenizer.convert_tokens_to_ids(codes[1]) if codes else -1)

    model = train(tiny(base(family), steps=0, serving="float32"), Material([], [FRENCH]))
    [misfit] = model.misfits(FRENCH.pairs, FRENCH.direction)
    assert misfit == pytest.approx(losses[is_text].mean().item(), rel=1e-3)


@pytest.mark.parametrize("family", ["nllb", "mt5", "mbart", "marian"])
def test_training_text_comes_back_as_it_was_written(base, family):
    data = Bitext("awkward", DIRECTION, [(line, line) for line in AWKWARD] * 20)
    adaptation, lines = adapted(base(family), Material([data], [data]))
    for line in AWKWARD:
        assert lines.pieces.decode(lines.pieces.source(line)) == line
        assert lines.pieces.decode(lines.pieces.target(line)) == line
    assert all(each.before.changed_words for each in adaptation.coverage)
    assert not any(e.after.unknown_tokens or e.after.changed_words for e in adaptation.coverage)


def test_any_text_that_was_learned_comes_back(base):
    tokenizer = load_tokenizer(Path(base("mt5")))
    own = Pieces(tokenizer, len(tokenizer))
    letters = st.characters(exclude_categories=["Cs", "Cc", "Zl", "Zp"])

    @settings(max_examples=60, derandomize=True, deadline=None)
    @given(st.text(letters | st.sampled_from("".join(AWKWARD)), max_size=12))
    def check(text):
        parts = (part for word in words_of(text) for part in own.sides[1].split(word))
        gaps = Counter(part for part in parts if isinstance(part, str))
        pieces = Pieces(tokenizer, len(tokenizer), learn_pieces(gaps, 100))
        assert pieces.decode(pieces.target(text)) == " ".join(words_of(text))

    check()


def test_known_words_keep_their_pieces_and_unseen_characters_cost_only_themselves(base):
    adaptation, lines = adapted(base("mt5"), material())
    own = Pieces(load_tokenizer(Path(base("mt5"))), adaptation.rows)
    assert lines.pieces.source("one, two!") == own.source("one, two!")
    assert lines.pieces.decode(lines.pieces.source("ߕߊ߲߫字 字ߕߊ߲߫ ﬁve")) == "ߕߊ߲߫ ߕߊ߲߫ five"


def test_unknown_rates_are_reported_before_the_first_step(base, train):
    reports = []
    train(tiny(base("nllb"), steps=1), report=reports.append)
    said = "\n".join(each.message for each in reports).partition("Step 1.")[0]
    assert (
        "Training data in nqo_Nkoo: 50.0% of tokens are unknown and 100.0% of words come back "
        "changed. With the added pieces: 0.0% of tokens are unknown and 0.0% of words"
    ) in said
    assert "Added a language code for nqo_Nkoo." in said


def test_a_new_row_starts_from_those_that_it_is_like(base):
    data = Bitext("", Direction("eng_Latn", "zgh_Tfng"), [("oò", "ߒ")])
    adaptation, _ = adapted(base("nllb"), Material([data], [data]))
    tokenizer = load_tokenizer(Path(base("nllb")))
    rows = [*adaptation.new_pieces, *adaptation.new_codes]
    like = dict(zip(rows, map(tokenizer.convert_ids_to_tokens, adaptation.likenesses), strict=True))
    assert like == {"ò": ["o"], "ߒ": [], "zgh_Tfng": ["tzm_Tfng"]}

    named, _ = adapted(base("nllb"), Material([data], [data]), languages={"zgh_Tfng": "tzm_Tfng"})
    assert not named.new_codes


@pytest.mark.parametrize("family", ["nllb", "mt5"])
def test_lora_trains_the_new_rows_and_leaves_the_old(base, family):
    adaptation, lines = adapted(base(family), material())
    recipe = tiny(base(family), lora_rank=2).engine_settings()
    start = len(adaptation.routes[0].frame.start)
    network = Network(load(base(family)).network, recipe, adaptation.likenesses, start).eval()
    before = network.model.lm_head.weight.clone()
    batch = [lines.example(pair, DIRECTION) for pair in HELD_OUT.pairs]
    network(batch).backward()
    torch.optim.Adam(network.parameters(), recipe.learning_rate).step()
    loss = network(batch).item()

    network.model = network.merged()
    changed = (network.model.lm_head.weight != before).any(1)
    assert changed[adaptation.rows :].all()
    assert not changed[: adaptation.rows].any()
    assert network(batch).item() == pytest.approx(loss, rel=1e-4)


def test_marian_is_given_codes_only_to_choose_between_targets(base):
    assert not adapted(base("marian"), material())[0].new_codes
    both = [HELD_OUT, HELD_OUT.backwards]
    assert adapted(base("marian"), Material(both, both))[0].new_codes == ["nqo_Nkoo", "eng_Latn"]


def test_a_back_translated_source_is_tagged_with_a_row_of_its_own(base):
    made = replace(bitext(5, seed=3), is_back_translated=True)
    adaptation, lines = adapted(base("nllb"), Material([HELD_OUT, made], [HELD_OUT]))
    real, tagged = (lines.example(made.pairs[0], DIRECTION, each).source for each in (False, True))
    assert set(tagged) - set(real) == {adaptation.rows + len(adaptation.likenesses) - 1}


def test_a_long_line_is_translated_in_parts_that_keep_their_order(base):
    _, lines = adapted(base("marian"), material(), max_length=8)
    given = ["one", " ".join(HELD_OUT.sources), "x" * 30, "two six"]

    def copy(sources, start, limits):
        assert max(map(len, sources)) <= 9
        return sources

    assert lines.translate(copy, given, DIRECTION) == given


@pytest.mark.parametrize("rank", [0, 4])
def test_a_resumed_run_ends_as_an_unbroken_one(base, train, tmp_path, rank):
    recipe = tiny(base("nllb"), steps=6, validate_every=3, lora_rank=rank, average=2)
    checkpoints, reports = tmp_path / "checkpoints", []

    def stop(report):
        if report.step == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(recipe, checkpoints=checkpoints, report=stop)
    resumed = train(recipe, checkpoints=checkpoints, report=reports.append)
    assert {each.step for each in reports} == {None, 4, 5, 6}
    assert resumed.manifest.files == train(recipe).manifest.files


def test_epochs_end_the_run_before_its_steps(base, train):
    reports, data = [], Material([replace(FRENCH, repeats=8)], [FRENCH])
    train(tiny(base("nllb"), epochs=1.5, batch_tokens=20), data, report=reports.append)
    assert max(each.step or 0 for each in reports) == 3


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"steps": 0}, "has no code for nqo_Nkoo"),
        ({"languages": {"nqo_Nkoo": "▁one"}}, "no language code ▁one"),
        ({"model": "./nowhere"}, "has no config.json"),
        ({"model": "not/a/name"}, "start its name with"),
    ],
)
def test_what_cannot_work_is_refused_and_leaves_nothing(base, tmp_path, changes, message):
    recipe, folder = tiny(**{"model": base("nllb")} | changes), tmp_path / "model"
    with pytest.raises(RefusalError, match=message):
        train_model(recipe, material(), folder, Run(folder / "checkpoints"))
    assert not folder.exists()


def test_monolingual_text_is_not_silently_ignored(base, train):
    with pytest.raises(RefusalError, match="no use for monolingual"):
        train(tiny(base("nllb")), replace(material(), mono=[Monotext("", "nqo_Nkoo", ["ߒ"])]))


class Touches:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_pickled_weights_load_only_if_they_are_bare_tensors(base, tmp_path):
    folder = shutil.copytree(base("nllb"), tmp_path / "model")
    weights = load_file(folder / "model.safetensors")
    torch.save(weights, folder / "pytorch_model.bin")
    (folder / "model.safetensors").rename(tmp_path / "aside")
    assert load(str(folder)).network.lm_head.weight.equal(weights["model.shared.weight"])

    torch.save(weights | {"more": Touches(tmp_path / "ran")}, folder / "pytorch_model.bin")
    with pytest.raises(RefusalError, match="more than tensors"):
        load(str(folder))
    assert not (tmp_path / "ran").exists()


def test_a_models_own_code_is_never_run(base, tmp_path):
    folder = shutil.copytree(base("nllb"), tmp_path / "model")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    classes = {"AutoConfig": "own.Config", "AutoModelForSeq2SeqLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    with pytest.raises(RefusalError, match="custom code"):
        load(str(folder))
    assert not (tmp_path / "ran").exists()
