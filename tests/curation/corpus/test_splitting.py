from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
from rapidfuzz.distance import Levenshtein

from multitext.corpus.matching import near
from multitext.corpus.matching.keys import bare
from multitext.corpus.overlap import Overlap, without_overlap
from multitext.corpus.splitting.split import Method, Splitting, split
from multitext.corpus.watching import UNWATCHED
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from tests.corpora import Notes, edited, sentence, table, texts_of


def pairs(count, seed=1):
    chance = Random(seed)
    return [(sentence(chance, chance.randint(3, 20)), sentence(chance)) for _ in range(count)]


def splits(rows, **options):
    return {
        name: texts_of(each) for name, each in split(table(*rows), Splitting(**options)).items()
    }


def are_near(one, other, percent=90):
    return Levenshtein.distance(one, other) <= max(len(one), len(other)) * (100 - percent) // 100


@pytest.mark.parametrize("percent", [85, 90, 97])
def test_the_index_finds_what_comparing_every_pair_finds(percent, monkeypatch):
    monkeypatch.setattr(near, "INDEXED_AT_ONCE", 120)
    chance = Random(percent)
    bases = [sentence(chance, chance.randint(1, 12), "abc") for _ in range(60)]
    texts = {edited(base, chance, chance.randint(0, 5)) for base in bases for _ in range(5)}
    texts = sorted(sorted(texts), key=len)
    found = {
        frozenset(pair)
        for batch in near.near_pairs(texts, texts, percent, UNWATCHED)
        for pair in zip(batch.longer, batch.shorter, strict=True)
        if pair[0] != pair[1]
    }
    every = combinations(range(len(texts)), 2)
    assert found == {frozenset((a, b)) for a, b in every if are_near(texts[a], texts[b], percent)}


@pytest.mark.parametrize("method", Method)
def test_no_two_splits_share_a_sentence_or_a_near_duplicate_on_either_side(method):
    rows, chance = pairs(140), Random(2)
    rows += [(f"{english.upper()}!", sentence(chance)) for english, _ in rows[:30]]
    rows += [(sentence(chance), edited(french, chance, 2)) for _, french in rows[20:50]]
    made = splits(rows, method=method)
    assert [len(each) for each in made.values()] == [160, 20, 20]
    assert sorted(row for each in made.values() for row in each) == sorted(rows)
    for side in (0, 1):
        keys = [[bare(row[side]) for row in each] for each in made.values()]
        assert not any(are_near(*two) for a, b in combinations(keys, 2) for two in product(a, b))


@pytest.mark.parametrize("method", Method)
def test_the_seed_decides_the_split(method):
    first, again, other = (splits(pairs(100), method=method, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_the_longest_complete_rows_go_to_dev_and_test():
    rows = sorted(pairs(60), key=lambda row: len(row[0].split()))
    made = splits([*rows, ("long " * 50, "")], method=Method.LONGEST, dev=5, test=10)
    assert (len(made["dev"]), len(made["test"])) == (5, 10)
    lengths = sorted(len(row[0].split()) for row in made["dev"] + made["test"])
    assert lengths == [len(row[0].split()) for row in rows[-15:]]


def test_each_split_has_its_share_of_the_words_that_occur_once():
    chance = Random(1)
    common = sentence(chance, 40).split()
    rows = [(" ".join(chance.sample(common, 9)), french) for _, french in pairs(180)] + pairs(20, 5)
    for seed in range(3):
        made = splits(rows, method=Method.VOCABULARY, seed=seed)
        assert [len(set(each) & set(rows[180:])) for each in made.values()] == [16, 2, 2]


def test_metadata_can_stratify_or_keep_a_document_together():
    rows = [
        Row(str(n), texts, {"domain": "law" if n % 5 else "health", "document": str(n // 5)})
        for n, texts in enumerate(pairs(100))
    ]
    corpus = Table(["eng_Latn", "fra_Latn"], rows)
    test = split(corpus, Splitting(Method.STRATIFIED, by="domain"))["test"].rows
    assert Counter(row.metadata["domain"] for row in test) == {"law": 8, "health": 2}
    test = split(corpus, Splitting(together="document"))["test"].rows
    assert list(Counter(row.metadata["document"] for row in test).values()) == [5, 5]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Only 0 of 3 rows can go to dev"),
        ({"dev": 15, "test": 0.5}, "none is left to train on"),
        ({"dev": 1.5}, "a share, such as 0.1, or a number"),
        ({"similarity": 50}, "from 85 to 100"),
        ({"together": "url"}, "The fields are: n"),
    ],
)
def test_a_split_that_cannot_be_made_is_refused(options, cause):
    with pytest.raises(RefusalError, match=cause):
        splits([(f"This is sentence number {n}.", str(n)) for n in range(30)], **options)


def test_a_corpus_of_one_template_is_refused_before_it_takes_for_ever(monkeypatch):
    monkeypatch.setattr(near, "COMPARISONS", 0)
    with pytest.raises(RefusalError, match="Too many lines are alike"):
        splits([(f"This is the sentence with the number {n}.", "") for n in range(500)])


def test_overlap_names_the_row_that_each_shared_sentence_comes_from():
    rain, notes = "The rain came early this year", Notes()
    mine = table((f"{rain}s", "a"), ("Other", "Bonjour !"), (rain[1:], "b"), ("New", ""))
    theirs = table(("", rain), ("bonjour", "Hello"), columns="fra_Latn eng_Latn")
    assert texts_of(without_overlap(mine, theirs, Overlap(), notes.watcher)) == [("New", "")]
    assert notes.reasons == [("1", "similar"), ("2", "same"), ("3", "similar")]
    assert notes[0].detail == f"eng_Latn, 96% the same as 1: {rain}"


def test_overlap_finds_a_sentence_inside_a_paragraph_unless_it_is_short():
    rain, notes = "The rain came early this year.", Notes()
    polite = ("Thank you. That was all that he said to us.", "")
    mine = table((f"It was wet, they say: {rain.lower()} Then it fell again.", ""), polite)
    theirs = table(("Nothing.", ""), (f"Thank you. {rain}", ""))
    assert texts_of(without_overlap(mine, theirs, Overlap(), notes.watcher)) == [polite]
    assert notes[0].detail == f"eng_Latn, a sentence of 2: Thank you. {rain}"
