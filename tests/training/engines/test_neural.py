"""The parts that neural systems share."""

import math
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

pytest.importorskip("torch")

import torch
from safetensors.torch import load_file
from torch.nn import functional

from multitext.engines.interface import Run
from multitext.engines.material import Bitext, Direction, Material, Monotext
from multitext.engines.neural import losses
from multitext.engines.neural.batches import Epochs, Example, Lesson
from multitext.engines.neural.bpe_dropout import BpeDropout
from multitext.engines.neural.dropout import Dropout
from multitext.engines.neural.hardware import Team
from multitext.engines.neural.lessons import lessons_of
from multitext.engines.neural.lines import Translator
from multitext.engines.neural.loop import Trainer, learning_rate
from multitext.engines.neural.search import Searchable, beam_search
from multitext.engines.neural.vocabulary import END, Vocabulary
from multitext.engines.recipes import parse_recipe, recipe_named
from multitext.engines.transformer.network import Network
from multitext.errors import RefusalError
from tests.neural import bitext, tiny

PAIRS = bitext(200, seed=0).pairs
FORWARD = Bitext("one", Direction("fra_Latn", "nqo_Nkoo"), [("Été", "ߕߟߋ߬")])
ONE_PAIR = Material([FORWARD], [FORWARD], [Monotext("more", "nqo_Nkoo", ["ߒߞߏ", " "])])


def settings(**changes):
    return tiny(**changes).engine_settings()


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary.learn((text for pair in PAIRS for text in pair), ["<to_x>"], 1000)


@given(text=st.text())
@example(text="  two  spaces\tand ▁ \ufdd0_ ﬁ\u200d ߒ߬ <to_x> </s> <0x41> ")
def test_any_text_comes_back_from_its_pieces(vocabulary, text):
    [ids] = vocabulary.encode([text])
    assert vocabulary.decode(ids) == text
    assert not {END, *vocabulary.ids_of(["<to_x>"])} & set(ids)


def test_bpe_dropout_spells_the_same_text_in_more_pieces(vocabulary):
    [ids] = vocabulary.encode([text := " ".join(s for s, _ in PAIRS) + " ߒ ▁"])
    none, some, many = (BpeDropout(vocabulary, p)(ids, Random(0)) for p in (0, 0.1, 0.5))
    assert none == ids
    assert len(none) < len(some) < len(many)
    assert vocabulary.decode(many) == text


def test_a_vocabulary_too_small_for_the_letters_is_refused():
    with pytest.raises(RefusalError, match="No vocabulary of 300"):
        Vocabulary.learn(map(chr, range(0x4E00, 0x4F00)), [], 300)


def test_a_long_line_is_translated_in_parts_and_none_is_lost(vocabulary):
    def copy(sources, limit):
        assert max(map(len, sources)) <= 8 + 1
        return [each[:-1] for each in sources]

    lines = [" ".join(source for source, _ in PAIRS[:count]) for count in (9, 1, 4)]
    translate = Translator(settings(max_length=8, prefix="none"), vocabulary, copy)
    assert translate(lines, FORWARD.direction) == lines


def test_an_epoch_holds_each_pair_as_often_as_it_counts(vocabulary):
    too_long = (" ".join(["baco"] * 200), "x")
    lessons = [Lesson(["<to_x>"], PAIRS[:100], 3), Lesson([], [*PAIRS[100:], too_long])]
    epochs = Epochs(lessons, vocabulary, settings(batch_tokens=100, bpe_dropout=0.1))
    batches = epochs(1)
    seen = Counter(tuple(map(vocabulary.decode, each)) for batch in batches for each in batch)
    assert seen == Counter(PAIRS[:100] * 3 + PAIRS[100:])
    assert epochs.too_long == 1
    for lengths in ([max(map(len, each)) for each in batch] for batch in batches):
        assert sum(lengths) <= 100
        assert max(lengths) <= 2 * min(lengths)
    assert batches == epochs(1)
    assert sorted(e for b in batches for e in b) != sorted(e for b in epochs(2) for e in b)


@pytest.mark.parametrize(
    ("name", "prefix", "copies"),
    [
        ("200.11", "", False),
        ("200.16", "", False),
        ("201.16", "<to_nqo_Nkoo>", False),
        ("202.16", "<to_nqo_Nkoo>", True),
        ("206.19", "<to_nqo_Nkoo>", True),
        ("207.19", "<from_fra_Latn> <to_nqo_Nkoo>", True),
        ("208.19", "<from> <fra_Latn> <to> <nqo_Nkoo>", True),
        ("209.19", "<from_fra_Latn_to_nqo_Nkoo>", True),
    ],
)
def test_the_papers_recipes_prefix_and_autoencode_as_it_says(name, prefix, copies):
    first, *others = lessons_of(ONE_PAIR, recipe_named(name).engine_settings())
    assert " ".join(first.tags) == prefix
    assert [each.pairs for each in others] == [[("ߒߞߏ", "ߒߞߏ")]] * copies


def test_variants_change_only_sources_and_word_lists_count_as_pairs():
    chosen = settings(variants=["no-case", "no-tones"], variant_share=1, lexicon_repeats=4)
    data = replace(ONE_PAIR, dictionaries=[replace(FORWARD, pairs=[("un", "ߞߋߟߋ߲")])])
    lessons = lessons_of(data, chosen, both_ways=True)
    found = {pair: each.repeats for each in lessons for pair in each.pairs}
    assert found["été", "ߕߟߋ߬"] == found["ߕߟߋ", "Été"] == 1
    assert found["un", "ߞߋߟߋ߲"] == 4
    assert {target for _, target in found} == {"Été", "ߕߟߋ߬", "un", "ߞߋߟߋ߲"}


def test_back_translations_are_tagged_and_never_learned_backwards():
    made = replace(FORWARD, pairs=[("made", "ߒ")], is_back_translated=True)
    lessons = lessons_of(replace(ONE_PAIR, train=[FORWARD, made]), settings(), both_ways=True)
    assert [" ".join(each.tags) for each in lessons] == [
        "<to_nqo_Nkoo>",
        "<synthetic> <to_nqo_Nkoo>",
        "<to_fra_Latn>",
    ]


def test_several_targets_need_a_prefix():
    with pytest.raises(RefusalError, match="needs a prefix"):
        lessons_of(replace(ONE_PAIR, train=[FORWARD, FORWARD.backwards]), settings(prefix="none"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("heads = 7", "multiple of heads"),
        ("back_translations = 9", "needs both_directions_steps"),
        ("steps = 5\nboth_directions_steps = 5", "fewer than steps"),
        ('prefix = "none"\nboth_directions_steps = 5', "needs a prefix"),
    ],
)
def test_settings_that_contradict_each_other_are_refused(text, cause):
    with pytest.raises(RefusalError, match=cause):
        parse_recipe(f'engine = "transformer"\n[settings]\n{text}', "own")


def test_the_rate_warms_up_falls_by_the_square_root_and_cools_down():
    chosen = settings(learning_rate=1, warmup_steps=100, steps=1600, cooldown_steps=9)
    rates = [learning_rate(chosen, step) for step in (25, 100, 400, 1600)]
    assert rates == pytest.approx([0.25, 1, 0.5, 0.025])


def test_the_fused_loss_is_pytorchs_in_value_and_gradient(monkeypatch):
    monkeypatch.setitem(losses.LOGITS_AT_ONCE, "cpu", 1)
    torch.manual_seed(0)
    given = torch.randn(600, 8, requires_grad=True), torch.randn(50, 8, requires_grad=True)
    targets = torch.randint(50, (600,))
    ours = losses.smoothed_loss(*given, targets, 0.2) / 600
    theirs = functional.cross_entropy(functional.linear(*given), targets, label_smoothing=0.2)
    torch.testing.assert_close(*((e, *torch.autograd.grad(e, given)) for e in (ours, theirs)))


def test_the_fused_loss_in_bf16_points_the_same_way():
    torch.manual_seed(0)
    given = torch.randn(60, 8, requires_grad=True), torch.randn(50, 8, requires_grad=True)
    targets, slopes = torch.randint(50, (60,)), []
    for is_cast in (True, False):
        with torch.autocast("cpu", enabled=is_cast):
            loss = losses.smoothed_loss(*given, targets, 0.2)
        slopes.append(torch.cat(torch.autograd.grad(loss, given)).flatten())
    assert torch.cosine_similarity(*slopes, 0) > 0.999


def test_a_batch_loses_what_its_pairs_lose_alone_and_consistency_adds_only_with_dropout():
    def loss(batch, **changes):
        torch.manual_seed(0)
        return Network(settings(**changes), 20)(batch).item()

    batch = [Example([5, 6, 7, END], [8, END]), Example([9, END], [10, 11, 12, END])]
    assert loss(batch) == pytest.approx(loss(batch[:1]) + loss(batch[1:]), rel=1e-5)
    assert loss(batch) == pytest.approx(loss(batch, consistency=5), rel=1e-5)
    assert loss(batch, consistency=5, dropout=0.3) > loss(batch, consistency=1, dropout=0.3)


def test_training_and_searching_attend_alike():
    network = Network(settings(), 20)
    batch = [Example([5, 6, 7, END], [8, END]), Example([9, END], [10, 11, 12, END])]
    torch.testing.assert_close(network.train()(batch), network.eval()(batch))


def test_dropout_drops_its_share_anew_each_time_and_keeps_the_mean():
    torch.manual_seed(0)
    first, second = (Dropout(0.25)(torch.ones(300, 300)) for _ in range(2))
    assert first.mean() == pytest.approx(1, abs=0.01)
    assert ((first == 0) & (second == 0)).float().mean() == pytest.approx(0.25**2, abs=0.005)


class Chain(Searchable):
    """Piece 3 and the end have 0.45 together. Pieces 4, 5, 6 and the end have 0.4."""

    def __init__(self):
        super().__init__()
        self.logits = torch.nn.Parameter(torch.full((8, 8), -30.0), requires_grad=False)
        steps = {(1, 3): 0.6, (1, 4): 0.4, (3, END): 0.75, (3, 7): 0.25, (4, 5): 1, (5, 6): 1}
        for at, chance in (steps | {(6, END): 1, (7, 7): 1}).items():
            self.logits[at] = math.log(chance)

    def start(self, sources):
        return [torch.zeros(len(sources))]

    def advance(self, state, pieces, position):
        return self.logits[pieces], state


@pytest.mark.parametrize(
    ("beam", "penalty", "limit", "wanted"),
    [(1, 1, 9, [3]), (2, 0, 9, [3]), (2, 1, 9, [4, 5, 6]), (1, 1, 1, [3])],
)
def test_the_length_penalty_lets_a_longer_translation_win(beam, penalty, limit, wanted):
    assert beam_search(Chain(), [[END], [END]], limit, beam, penalty) == [wanted, wanted]


class Slope(torch.nn.Linear):
    def __init__(self):
        super().__init__(1, 1, bias=False)

    def forward(self, batch):
        return -50 * self.weight.sum()


def trained(folder, scores, **changes):
    """The trainer, and its one weight at each score."""
    chosen = settings(validate_every=1, warmup_steps=1, **changes)
    trainer, seen = Trainer(Slope(), chosen, Run(folder), Team(torch.device("cpu"))), []

    def validate():
        seen.append(trainer.network.weight.item())
        return {"bleu": scores.pop(0)}, []

    trainer.learn(lambda seed: [[Example([END], [END])]], validate, chosen.steps)
    trainer.keep_best(validate)
    return trainer, seen


@pytest.mark.parametrize(("average", "kept"), [(9, [1, 3]), (6, [1])])
def test_any_network_stops_early_and_keeps_the_average_only_if_no_worse(tmp_path, average, kept):
    trainer, seen = trained(tmp_path, [1, 7, 2, 5, 3, average], patience=3, average=2)
    assert trainer.progress.step == 5
    assert len(list(tmp_path.glob("step-*"))) == 2
    assert trainer.network.weight.item() == pytest.approx(sum(seen[n] for n in kept) / len(kept))


def test_gradients_are_clipped(tmp_path):
    trained(tmp_path, [1], steps=1, clip_norm=2)
    assert load_file(tmp_path / "state.safetensors")["0/exp_avg"] == pytest.approx(-2 * 0.1)


@pytest.mark.parametrize(
    ("has_it", "precision", "uses_it"),
    [(True, "auto", True), (False, "auto", False), (True, "fp32", False)],
)
def test_bf16_is_used_only_where_the_hardware_has_it(
    tmp_path, monkeypatch, has_it, precision, uses_it
):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: has_it)
    assert trained(tmp_path, [1], steps=1, precision=precision)[0].uses_bf16 == uses_it


def test_without_the_extra_recipes_are_checked_and_training_names_it():
    code = (
        "import sys; sys.modules['torch'] = sys.modules['sentencepiece'] = None\n"
        "import multitext.engines.commands\n"
        "multitext.engines.recipes.recipe_named('best').kind.engine"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert "Install multitext's `training` extra" in done.stderr
