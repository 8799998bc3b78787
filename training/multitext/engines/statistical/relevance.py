"""How much each corpus resembles the dev set. A Bible must not outvote a little modern prose."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

Texts = Sequence[Sequence[str]]

ROUNDS = 30
FLOOR = 0.15
"""The weight that even the least relevant corpus keeps."""


def relevance(corpora: Sequence[Texts], dev: Texts) -> list[float]:
    """For each corpus, the weight of one of its sentences. The best has 1.

    That is its share in the mixture of their word pairs that predicts the dev set best, per word.
    """
    wanted = Counter(_word_pairs(dev))
    counts = [Counter(_word_pairs(corpus)) for corpus in corpora]
    sizes = np.array([each.total() for each in counts]) + 1.0
    likelihoods = np.array([[each[pair] for pair in wanted] for each in counts]) / sizes[:, None]
    likelihoods += 1e-12
    shares = np.full(len(corpora), 1 / len(corpora))
    for _ in range(ROUNDS):
        blame = shares[:, None] * likelihoods
        shares = (blame / blame.sum(0)) @ np.array(list(wanted.values())) / wanted.total()
    density = shares / (sizes + sizes.mean() / 2)  # a tiny corpus is no evidence
    weights: list[float] = np.maximum(density / density.max(), FLOOR).tolist()
    return weights


def _word_pairs(texts: Texts) -> chain[tuple[str, str]]:
    return chain.from_iterable(pairwise(["", *text]) for text in texts)
