"""The phrase-based system and the dictionary baseline."""

import random
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from multitext.engines.evaluation import quick_scores
from multitext.engines.interface import Run
from multitext.engines.material import Bitext, Material
from multitext.engines.model import load_model
from multitext.engines.recipes import parse_recipe, recipe_named
from multitext.engines.statistical.model import Guess
from multitext.engines.statistical.names import learn_speller
from multitext.engines.statistical.ngrams import END, PADDING, START, LanguageModels
from multitext.engines.statistical.relevance import FLOOR, relevance
from multitext.engines.statistical.tokens import Tokenizer, Writer
from multitext.engines.training import train_model
from tests.engines import DIRECTION, HELD_OUT, bitext, material
from tests.languages import DICTIONARY, SOURCE_WORDS

QUICK = parse_recipe('engine = "phrase-based"\n[settings]\ntuning_rounds = 2\nbeam = 10', "quick")
WORD_LIST = Bitext("words", DIRECTION, [("zebra", "ζέβρα")])


def train(recipe, data, folder):
    return train_model(recipe, data, folder, Run(folder / "checkpoints"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, data = tmp_path_factory.mktemp("model"), material()
    train(QUICK, Material(data.train, data.dev, dictionaries=[WORD_LIST]), folder)
    return folder


@pytest.fixture(scope="module")
def model(folder):
    return load_model(folder)


def test_it_learns_a_held_out_task(model):
    output = model.translate(HELD_OUT.sources, DIRECTION)
    assert quick_scores(output, HELD_OUT.targets)["bleu"] > 90


def test_the_same_seed_and_data_give_the_same_files(folder, tmp_path):
    data = material()
    train(QUICK, Material(data.train, data.dev, dictionaries=[WORD_LIST]), tmp_path)
    for name in ("model.json", "engine/words/texts.json"):
        assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()


def test_an_unknown_word_comes_from_the_dictionary_and_a_number_is_kept(model):
    assert model.translate(["zebra 1,987"], DIRECTION) == ["ζέβρα 1,987"]


def test_a_repeated_word_is_written_once(model):
    assert model.translate(["zebra zebra"], DIRECTION) == ["ζέβρα"]


def test_it_learns_to_put_an_adjective_after_its_noun(tmp_path):
    rng, nouns, adjectives = random.Random(0), SOURCE_WORDS[10:30], SOURCE_WORDS[30:50]
    phrases = [(adjective, noun) for adjective in adjectives for noun in nouns]
    rng.shuffle(phrases)
    pairs = [(f"{a} {n}", f"{DICTIONARY[n][0]} {DICTIONARY[a][0]}") for a, n in phrases]
    taught, dev, unseen = (
        Bitext("", DIRECTION, part) for part in (pairs[:300], pairs[300:350], pairs[350:])
    )
    model = train(QUICK, Material([taught], [dev]), tmp_path)
    assert model.translate(unseen.sources, DIRECTION) == unseen.targets


def test_a_line_too_long_for_one_search_is_translated_whole(model):
    source, target = " ".join(HELD_OUT.sources), " ".join(HELD_OUT.targets)
    assert quick_scores(model.translate([source], DIRECTION), [target])["chrf++"] > 90


@settings(max_examples=40)
@given(st.lists(st.text(max_size=30), max_size=3))
def test_any_lines_give_as_many_lines(model, lines):
    output = model.translate(lines, DIRECTION)
    assert len(output) == len(lines)
    assert not any("\n" in line or "\r" in line for line in output)


def test_the_best_paths_features_explain_its_rank(model):
    phrases = model.engine.translator.model
    keys = HELD_OUT.sources[0].split()
    silent = [Guess(position, (), ["dropped"]) for position in range(len(keys))]
    lattice = phrases.search(keys, silent, beam=20).lattice
    scores = lattice.features(lattice.paths(200, np.random.default_rng(0))) @ phrases.weights
    assert scores.min() < scores[0] == pytest.approx(scores.max())


def test_the_baseline_replaces_word_by_word_and_prefers_the_word_list(tmp_path):
    first, second = SOURCE_WORDS[:2]
    words = Bitext("words", DIRECTION, [(first, "λέξη")])
    data = Material([bitext(400, 0)], [bitext(5, 1)], dictionaries=[words])
    train(recipe_named("dictionary"), data, tmp_path)
    output = load_model(tmp_path).translate([f"the {second} {first} okapi"], DIRECTION)
    assert output == [f"{DICTIONARY[second][0]} λέξη okapi"]


@pytest.mark.parametrize("order", [2, 3, 4])
def test_a_language_models_probabilities_sum_to_one_after_any_context(order):
    rng, words = random.Random(order), 12
    corpus = [[rng.randrange(4, 10) for _ in range(rng.randrange(8))] for _ in range(100)]
    models = LanguageModels.learn([corpus, corpus[:10]], order, words)
    for context in ([PADDING, PADDING, START], [4, 5, 6], [11, 11, 4], [5, 4, 11], [4, 4, END]):
        grams = np.array([[*context[4 - order :], word] for word in range(words)])
        assert np.exp(models.score(grams)).sum(0) == pytest.approx([1, 1], abs=1e-4)


def test_names_are_spelt_as_the_training_data_spells_its_own():
    rng, greek = random.Random(0), str.maketrans("abdeiklmnoprst", "αβδεικλμνοπρστ")
    names = ["".join(rng.choices("abdeiklmnoprst", k=6)) for _ in range(201)]
    noise = [(name, other.translate(greek)) for name, other in pairwise(names[:40])]
    speller = learn_speller([(name, name.translate(greek)) for name in names[40:-1]] + noise)
    assert speller.spell(names[-1]) == names[-1].translate(greek)


def test_a_corpus_unlike_the_dev_set_weighs_least():
    prose, verses = [["the", "market", "opens"]] * 20, [["thou", "shalt", "not"]] * 200
    assert relevance([verses, prose], prose[:3]) == [FLOOR, 1]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("eng_Latn", 'She said: "Paris (France) isn\'t far", at 9:30.'),
        ("nqo_Nkoo", "ߞߵߊ߬ ߝߐ߫ ߸ ߉:߃߀ ߟߊ߫."),
        ("zho_Hans", "今天下雨了。"),
    ],
)
def test_tokens_are_written_back_with_the_languages_spaces_capitals_and_digits(language, text):
    tokenizer = Tokenizer(language)
    plain = [token.lower().replace("߉:߃߀", "9:30") for token in tokenizer(text)]
    assert Writer.learn(tokenizer, [text], []).write(plain) == text
