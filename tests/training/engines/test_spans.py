"""The transliterator and the post-editor, which rewrite a few words at a time."""

from random import Random

import msgspec
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("torch")

from multitext.engines.commands import model as command
from multitext.engines.interface import Run
from multitext.engines.material import Bitext, Direction, Material
from multitext.engines.model import load_model
from multitext.engines.neural.spans import Spans, aligned
from multitext.engines.training import train_model
from tests.neural import score, tiny, write

pytestmark = pytest.mark.usefixtures("one_thread")
SMALL = {"encoder_layers": 1, "width": 32, "feed_forward": 64, "dropout": 0, "precision": "fp32"}
SMALL |= {"share_embeddings": False, "batch_tokens": 300, "max_length": 24, "beam": 2}
SMALL |= {"learning_rate": 0.01, "warmup_steps": 20, "cooldown_steps": 60, "average": 1}
WITHIN = Direction("qaa_Latn", "qaa_Latn")
WORDS = ["ba", "de", "fi", "go", "hu", "ka", "le", "mi", "teh"]
lines = st.text(" ab\tߒ]^-\\", max_size=30)


def made(direction, count, seed, word, rewrite):
    chance = Random(seed)
    texts = (" ".join(word(chance) for _ in range(chance.randint(1, 7))) for _ in range(count))
    return Bitext("made up", direction, [(text, rewrite(text)) for text in texts])


def spellings(count, seed):
    """Any letters make a word, so that few are seen twice. `ks` is one Greek letter."""
    greek = str.maketrans("abdeks", "αβδεκσ")
    return made(
        Direction("qaa_Latn", "qaa_Grek"),
        count,
        seed,
        lambda chance: "".join(chance.choices("abdeks", k=chance.randint(1, 5))),
        lambda text: text.replace("ks", "ξ").translate(greek),
    )


def edits(count, seed, fix="the"):
    return made(WITHIN, count, seed, lambda c: c.choice(WORDS), lambda t: t.replace("teh", fix))


@given(line=lines, span=st.integers(0, 3))
def test_rewriting_spans_keeps_what_lies_between_them(line, span):
    spans = Spans([line], span, known="ab")
    assert spans.rewritten({each: each.upper() for each in spans.distinct}) == [line.upper()]
    assert not span or all(len(each.split()) <= span and "ߒ" not in each for each in spans.distinct)


@given(pair=st.tuples(lines, lines), span=st.integers(1, 3))
def test_aligned_spans_hold_every_word_in_order(pair, span):
    for whole, parts in zip(pair, zip(*aligned(pair, span), strict=True), strict=True):
        assert " ".join(parts).split() == whole.split()


@pytest.mark.parametrize(
    ("source", "target", "wanted"),
    [
        ("a bbbbb c", "ααααα β γ", "a:ααααα bbbbb:β c:γ"),
        ("one twothree four", "one two three fore", "one:one twothree:two_three four:fore"),
    ],
)
def test_spans_are_cut_where_the_sides_answer_to_each_other(source, target, wanted):
    found = aligned((source, target), 1)
    assert " ".join(":".join(each).replace(" ", "_") for each in found) == wanted


def test_the_transliterator_spells_words_that_it_never_saw(tmp_path):
    recipe = tiny("transliterator", **SMALL, steps=250, span=1)
    data = Material([spellings(500, seed=0)], [spellings(5, seed=1)])
    model = train_model(recipe, data, tmp_path, Run(tmp_path / "checkpoints"))
    seen = {word for text in data.train[0].sources for word in text.split()}
    words = [each for pair in spellings(60, seed=2).pairs for each in aligned(pair, 1)]
    unseen = Bitext("unseen", data.directions[0], [e for e in words if e[0] not in seen])
    assert score(model, unseen) > 85
    assert model.translate(["bad 🙂 Ωmo, bed"], unseen.direction) == ["βαδ 🙂 Ωmo, βεδ"]
    assert {len(piece) for piece in model.engine.vocabulary.text_pieces} == {1}


@pytest.fixture
def train_editor(tmp_path, monkeypatch):
    def train(log, dev, *more):
        write(tmp_path, "log", log)
        write(tmp_path, "dev", dev)
        recipe = tiny("post-editor", **SMALL, steps=100)
        (tmp_path / "own.toml").write_bytes(msgspec.toml.encode(recipe))
        line = "train --recipe own.toml --source qaa_Latn --target qaa_Latn --output model "
        line += "--train log.s log.t --dev dev.s dev.t"
        return CliRunner().invoke(command, [*line.split(), *more])

    monkeypatch.chdir(tmp_path)
    return train


def test_the_post_editor_makes_the_reviewers_edits_and_no_others(train_editor, tmp_path):
    done = train_editor(edits(300, seed=0), edits(20, seed=1))
    assert "Copying scores" in done.stdout, done.output
    model, test = load_model(tmp_path / "model"), edits(30, seed=2)
    [result] = model.manifest.scores
    assert result.dev.chrf == 100 > result.copied.chrf
    assert model.translate(test.sources, WITHIN) == test.targets
    strange = ["ba 1984  de", "Conakry ߒߞߏ", "ka 🙂", " fi  go "]
    assert model.translate(strange, WITHIN) == strange


def test_a_post_editor_that_cannot_beat_copying_copies(train_editor, tmp_path):
    done = train_editor(edits(300, seed=0), edits(20, seed=1, fix="teh"))
    assert "so none is made" in done.stderr
    assert load_model(tmp_path / "model").translate(["teh ba"], WITHIN) == ["teh ba"]


def test_edits_are_not_learned_backwards(train_editor):
    assert "undoing the edits" in train_editor(edits(1, 0), edits(1, 1), "--both-ways").stderr
