"""A made-up pair of languages, whose true word alignment is known."""

import random

WORDS = 120


def spell(number, consonants):
    """Four letters, so that no two words share a stem."""
    return f"{consonants[number % 12]}a{consonants[number // 12]}o"


SOURCE_WORDS = [spell(number, "bcdfghjklmnp") for number in range(WORDS)]
DICTIONARY = {word: [spell(n, "βγδζθκλμνξπρ")] for n, word in enumerate(SOURCE_WORDS)}
COMPOUND, ARTICLE, PARTICLE = SOURCE_WORDS[5], "the", "να"
DICTIONARY[COMPOUND].append("φως")


def made_up_pairs(count, seed=0):
    """Source words, target words and links. Neighbours swap, and each side has an empty word."""
    rng = random.Random(seed)
    for _ in range(count):
        source = rng.sample(SOURCE_WORDS, rng.randint(2, 9))
        source.insert(rng.randrange(len(source)), ARTICLE)
        order = [i for i, word in enumerate(source) if word != ARTICLE]
        at = rng.randrange(len(order) - 1)
        order[at : at + 2] = order[at + 1], order[at]
        translated = [(i, word) for i in order for word in DICTIONARY[source[i]]]
        if rng.random() < 0.3:
            translated.append((None, PARTICLE))
        links = {(i, j) for j, (i, _) in enumerate(translated) if i is not None}
        yield source, [word for _, word in translated], links


def made_up_texts(count):
    return [(" ".join(source), " ".join(target)) for source, target, _ in made_up_pairs(count)]
