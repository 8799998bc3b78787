from tests.real.suggestions import Trial


def test_most_content_words_get_a_suggestion_and_the_translators_often_used_it(product, corpora):
    trial = Trial(product, corpora)
    product.run("lexicon", "learn", "nko")
    scores = trial.scores()
    assert scores["covered"] >= 0.70
    assert scores["first appears"] >= 0.35
    assert scores["any appears"] >= 0.55
    assert scores["any appears in an unrelated translation"] < 0.05
