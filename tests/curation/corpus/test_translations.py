import pytest

from multitext.corpus.phrases.sampling import MAX_WORDS, sample_pairs
from multitext.corpus.phrases.sentences import Sentence
from multitext.corpus.phrases.translations import learn_translations
from multitext.corpus.phrases.vocabulary import frequent_words
from tests.languages import ARTICLE, COMPOUND, DICTIONARY, made_up_texts

EXTRA = [
    ("Paris", "Παρίσι"),
    ("bado Paris", "δaβo Παρίσι"),
    ("1987", "1987"),
    *[("ice cream", "παγωτό")] * 3,
    *[("salt, pepper", "αλάτι, πιπέρι")] * 3,
]


@pytest.fixture(scope="module")
def lexicon():
    return learn_translations(sample_pairs(made_up_texts(500) + EXTRA))


def test_each_word_gets_its_true_translation_first(lexicon):
    simple = {word: true[0] for word, true in DICTIONARY.items() if word != COMPOUND}
    assert {word: lexicon[word][0] for word in simple} == simple


def test_one_word_may_be_translated_by_two_and_two_by_one(lexicon):
    assert " ".join(DICTIONARY[COMPOUND]) in lexicon[COMPOUND]
    assert lexicon["ice cream"] == ["παγωτό"]


def test_a_translation_is_spelt_as_people_wrote_it(lexicon):
    assert lexicon["paris"] == ["Παρίσι"]


def test_function_words_numbers_and_runs_across_a_comma_get_no_entry(lexicon):
    assert lexicon["salt"] == ["αλάτι"]
    assert not {ARTICLE, "1987", "salt pepper"} & lexicon.keys()


def test_a_small_repetitive_corpus_is_not_taken_for_function_words():
    colours, things = {"red": "roja", "white": "blanca"}, {"house": "casa", "table": "mesa"}
    pairs = [(f"{c} {t}", f"{things[t]} {colours[c]}") for c in colours for t in things]
    lexicon = learn_translations(sample_pairs(pairs * 30))
    assert {word: lexicon[word][0] for word in colours | things} == colours | things


def test_a_few_pairs_teach_only_what_they_repeat():
    pairs = [("rain", "lluvia")] * 3 + [("the cold river", "el río frío")]
    assert learn_translations(sample_pairs(pairs)) == {"rain": ["lluvia"]}


def test_a_sample_keeps_within_its_limits_whatever_the_order():
    def sample(pairs, **limits):
        return [(source.words, target.words) for source, target in sample_pairs(pairs, **limits)]

    pairs = made_up_texts(100)
    assert sample(pairs, max_pairs=10) == sample(pairs[::-1])[:10]
    assert 400 < sum(len(s) * len(t) for s, t in sample(pairs, max_cells=500)) <= 500
    assert sample([("word " * (MAX_WORDS + 1), "mot"), ("...", "mot")]) == []


def test_frequent_words_keep_their_tones_and_their_spelling_inside_a_sentence():
    texts = ["Water ߓߊ߯ߙߊ߫ 1987", "Water, a water in Kankan ߓߊ߯ߙߊ߫"]
    assert frequent_words(map(Sentence, texts), 4) == ["water", "ߓߊ߯ߙߊ߫", "in", "Kankan"]
