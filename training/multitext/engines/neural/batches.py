"""Turn texts into batches of numbered pieces. The same seed gives the same batches."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from multitext.engines.material import Pair
from multitext.engines.neural.bpe_dropout import BpeDropout
from multitext.engines.neural.settings import DataSettings
from multitext.engines.neural.vocabulary import END, Vocabulary
from multitext.errors import RefusalError
from multitext.languages.wording import worded

# A batch of one length only teaches that length, and the next batch unteaches it.
LENGTH_SPREAD = 1.5


class Example(NamedTuple):
    source: list[int]
    target: list[int]


Batch = list[Example]


class Lesson(NamedTuple):
    """Pairs whose sources all start with the same tags."""

    tags: Sequence[str]
    pairs: Sequence[Pair]
    repeats: int = 1


def batches_of(examples: Sequence[Example], tokens: int, seed: int) -> list[Batch]:
    """Batches of like length, in random order."""
    rng = np.random.default_rng(seed)
    lengths = np.array([max(map(len, each)) for each in examples])
    order = np.argsort(lengths * rng.uniform(1, LENGTH_SPREAD, len(lengths)), kind="stable")
    batches: list[Batch] = []
    room = 0
    for at, length in zip(order.tolist(), lengths[order].tolist(), strict=True):
        if length > room:
            batches.append([])
            room = tokens
        batches[-1].append(examples[at])
        room -= length
    return [batches[at] for at in rng.permutation(len(batches))]


class Epochs:
    """Called with a seed, it gives the batches of one pass over the lessons."""

    def __init__(
        self, lessons: Sequence[Lesson], vocabulary: Vocabulary, settings: DataSettings
    ) -> None:
        self._vocabulary, self._settings = vocabulary, settings
        share = settings.bpe_dropout
        self._dropout = BpeDropout(vocabulary, share) if share else None
        texts = list(dict.fromkeys(t for each in lessons for pair in each.pairs for t in pair))
        plain = zip(texts, vocabulary.encode(texts), strict=True)
        self._plain = {text: ids for text, ids in plain if len(ids) <= settings.max_length}
        self._lessons = [
            each._replace(pairs=[p for p in each.pairs if all(t in self._plain for t in p)])
            for each in lessons
        ]
        self.pairs = sum(len(each.pairs) for each in self._lessons)
        self.too_long = sum(len(each.pairs) for each in lessons) - self.pairs
        if not self.pairs:
            raise RefusalError(
                worded(
                    "Every pair is longer than {max_length} pieces.", max_length=settings.max_length
                )
            )

    def __call__(self, seed: int) -> list[Batch]:
        ids, examples = self._plain, []
        if self._dropout:
            chance, most = Random(seed), self._settings.max_length  # noqa: S311
            sampled = ((text, self._dropout(plain, chance)) for text, plain in ids.items())
            ids = {text: new if len(new) <= most else ids[text] for text, new in sampled}
        for tags, pairs, repeats in self._lessons:
            prefix = self._vocabulary.ids_of(tags)
            examples += repeats * [
                Example([*prefix, *ids[source], END], [*ids[target], END])
                for source, target in pairs
            ]
        return batches_of(examples, self._settings.batch_tokens, seed)
