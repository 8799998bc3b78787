"""Word vectors (word2vec), the words nearest to a word, and t-SNE maps of them."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib.util import find_spec
from typing import Any

from multitext.corpus.columns import column_of
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.languages.wording import grouped, worded
from multitext.text.words import fold, words

MAX_WORDS = 30_000_000
MAX_ASKED = 20
MIN_TYPES = 10
SHOWN_UNASKED = 5
LIMITS = {
    "dimensions": (2, 500),
    "window": (1, 50),
    "min_count": (1, 10_000),
    "epochs": (1, 200),
    "neighbours": (1, 50),
    "map_words": (MIN_TYPES, 500),
    "seed": (0, 2**32 - 1),
}

Vectors = Any
"""gensim's `KeyedVectors`."""


@dataclass(frozen=True)
class Embedding:
    language: str = ""
    """By default the first."""
    words: Sequence[str] = ()
    """Whose nearest words to find: by default a few common ones."""
    dimensions: int = 100
    window: int = 5
    min_count: int = 5
    """Rarer words get no vector."""
    epochs: int = 15
    neighbours: int = 10
    map_words: int = 150
    """How many of the commonest words the map shows."""
    seed: int = 1

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            if not low <= getattr(self, name) <= high:
                raise RefusalError(
                    worded(
                        "{name} must be from {low} to {high}.",
                        name=name,
                        low=low,
                        high=grouped(high),
                    )
                )
        if len(self.words) > MAX_ASKED:
            raise RefusalError(worded("Ask for at most {limit} words at a time.", limit=MAX_ASKED))


class Kind(StrEnum):
    WORD = "word"
    NEAR = "near"
    FAR = "far"


@dataclass(frozen=True)
class Point:
    word: str
    x: float
    """From 0 to 1, as is `y`."""
    y: float
    kind: Kind


@dataclass(frozen=True)
class Neighbourhood:
    word: str
    nearest: list[tuple[str, float]]
    """With their cosines."""
    map: list[Point]
    """The word, its nearest words and its farthest (Billah et al., Figure 6)."""


@dataclass(frozen=True)
class WordSpace:
    language: str
    types: int
    map: list[Point]
    neighbourhoods: list[Neighbourhood]


def is_installed() -> bool:
    return all(map(find_spec, ("gensim", "sklearn")))


def word_space(table: Table, options: Embedding, watcher: Watcher = UNWATCHED) -> WordSpace:
    return explore(train(table, options, watcher), options.language or table.columns[0], options)


def train(table: Table, options: Embedding, watcher: Watcher = UNWATCHED) -> Vectors:
    """Skip-gram, on one thread: with more, a seed would not repeat a run."""
    if not is_installed():
        raise RefusalError(
            worded("Word vectors need gensim and scikit-learn: pip install 'multitext[analysis]'")
        )
    sentences = _sentences(table, options, watcher)

    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    epochs = watcher.track(range(options.epochs), worded("Training"), every=1)
    reporter = CallbackAny2Vec()
    reporter.on_epoch_begin = reporter.on_train_end = lambda model: next(epochs, None)
    vectors = Word2Vec(
        sentences,
        sg=1,
        workers=1,
        vector_size=options.dimensions,
        window=options.window,
        min_count=options.min_count,
        epochs=options.epochs,
        seed=options.seed,
        callbacks=[reporter],
    ).wv
    # All vectors of a small corpus lean one way, which would make any two words look alike.
    vectors.vectors -= vectors.vectors.mean(axis=0)
    return vectors


def explore(vectors: Vectors, language: str, options: Embedding) -> WordSpace:
    common = vectors.index_to_key[: options.map_words]
    # The very commonest words are grammar, so the examples come from the end of the list.
    asked = dict.fromkeys(map(fold, options.words)) or common[-SHOWN_UNASKED:]
    return WordSpace(
        language,
        len(vectors),
        _map(vectors, dict.fromkeys(common, Kind.NEAR), options.seed),
        [_neighbourhood(vectors, word, options) for word in asked],
    )


def _sentences(table: Table, options: Embedding, watcher: Watcher) -> list[list[str]]:
    at = column_of(table, options.language) if options.language else 0
    sentences, total = [], 0
    for row in watcher.track(table.rows, worded("Reading")):
        sentences.append([*map(sys.intern, words(fold(row.texts[at])))])
        if (total := total + len(sentences[-1])) > MAX_WORDS:
            raise RefusalError(
                worded(
                    "Word vectors learn from at most {limit} words. Give a part.",
                    limit=grouped(MAX_WORDS),
                )
            )
    counts = Counter(word for sentence in sentences for word in sentence)
    if sum(times >= options.min_count for times in counts.values()) < MIN_TYPES:
        raise RefusalError(
            worded(
                "Fewer than {least} words of {language} occur {min_count} times. Give more text, "
                "or lower the least count.",
                least=MIN_TYPES,
                language=table.columns[at],
                min_count=options.min_count,
            )
        )
    for word in options.words:
        if (times := counts[fold(word)]) < options.min_count:
            raise RefusalError(
                worded(
                    "{word} has a count of {times} in {language}, and a vector needs {min_count}. "
                    "Choose a single, commoner word, or lower the least count.",
                    word=repr(word),
                    times=times,
                    language=table.columns[at],
                    min_count=options.min_count,
                )
            )
    return sentences


def _neighbourhood(vectors: Vectors, word: str, options: Embedding) -> Neighbourhood:
    nearest = vectors.most_similar(word, topn=options.neighbours)
    farthest = vectors.most_similar(negative=word, topn=options.neighbours)
    kinds = {word: Kind.WORD} | {each: Kind.NEAR for each, _ in nearest}
    kinds |= {each: Kind.FAR for each, _ in farthest if each not in kinds}
    cosines = [(each, round(cosine, 3)) for each, cosine in nearest]
    return Neighbourhood(word, cosines, _map(vectors, kinds, options.seed))


def _map(vectors: Vectors, kinds: dict[str, Kind], seed: int) -> list[Point]:
    from sklearn.manifold import TSNE

    # With less than half of a small map's words, its near and far ones shrink to two spots.
    perplexity = min(30, 0.8 * (len(kinds) - 1))
    layout = TSNE(perplexity=perplexity, metric="cosine", method="exact", random_state=seed)
    places = layout.fit_transform(vectors[list(kinds)])
    places -= places.min(axis=0)
    places /= places.max(axis=0).clip(1e-9)
    return [
        Point(word, round(x, 4), round(y, 4), kind)
        for (word, kind), (x, y) in zip(kinds.items(), places.tolist(), strict=True)
    ]
