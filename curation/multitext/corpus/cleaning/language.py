"""Find lines in the wrong language, in languages that no ready-made identifier knows.

A language's common words are learned from its own column. A line is wrong when its words are far
likelier in a rival: another column, a sample, or one of the languages in `common_words`.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multitext.checks.likeness import spelled
from multitext.corpus.cleaning.common_words import SHARES
from multitext.corpus.cleaning.steps import Batch, Faults, Filter, Knowledge
from multitext.corpus.counting import lengths_of
from multitext.errors import RefusalError
from multitext.languages.wording import worded

Shares = Mapping[str, float]

COMMON = 200
"""How many words stand for a language."""
RARE = 0.0005
"""The share of any word that is not known to be commoner."""
REMEMBERED = 20_000
PER_CHARACTER = 0.07
"""A long line needs this much for each character, since it may only be quoting a title."""


@dataclass(frozen=True)
class Language(Filter):
    """Drop rows with a text in the wrong language."""

    name = "language"
    evidence: float = 8
    """How much likelier another language must be, as a natural logarithm."""

    def __post_init__(self) -> None:
        if not self.evidence > 0:
            raise RefusalError(worded("The step language needs an evidence above 0."))

    def judge(self, languages: Sequence[str], knowledge: Knowledge) -> Callable[[Batch], Faults]:
        known = SHARES | {
            language: Profile().learn([set(spelled(line)) for line in lines]).shares()
            for language, lines in knowledge.samples.items()
        }
        profiles: dict[str, Profile] = {}

        def faults(batch: Batch) -> Faults:
            lines = {k: [set(spelled(text)) for text in texts] for k, texts in batch.texts.items()}
            learned = {k: profiles.setdefault(k, Profile()).learn(lines[k]).shares() for k in lines}
            for language in languages:
                rivals = {k: v for k, v in (learned | known).items() if k[:3] != language[:3]}
                scores = _scores(lines[language], learned[language], rivals)
                needed = (PER_CHARACTER * lengths_of(batch.texts[language])).clip(self.evidence)
                for at in np.flatnonzero(scores.max(axis=1) >= needed).tolist():
                    detail = worded(
                        "{language} reads as {other}",
                        language=language,
                        other=list(rivals)[scores[at].argmax()],
                    )
                    yield at, detail

        return faults


class Profile:
    """In how many lines each word has been seen, for the commonest words."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._total = 0

    def learn(self, lines: Sequence[set[str]]) -> "Profile":
        self._counts.update(chain.from_iterable(lines))
        self._total += sum(map(len, lines))
        if len(self._counts) > 2 * REMEMBERED:
            self._counts = Counter(dict(self._commonest(REMEMBERED)))
        return self

    def shares(self) -> Shares:
        """One sighting is not counted: it may be the stray line's own."""
        return {word: (count - 1) / self._total for word, count in self._commonest(COMMON)}

    def _commonest(self, count: int) -> list[tuple[str, int]]:
        """Ties go by spelling, since the order of a set changes from run to run."""
        return sorted(self._counts.items(), key=lambda each: (-each[1], each[0]))[:count]


def _scores(lines: Sequence[set[str]], own: Shares, rivals: Mapping[str, Shares]) -> NDArray[Any]:
    """How much likelier each line is in each rival than in its own language."""
    from scipy.sparse import csr_array

    profiles = [own, *rivals.values()]
    places = {word: at for at, word in enumerate(dict.fromkeys(chain(*profiles)))}
    shares = np.full((len(places), len(profiles)), RARE)
    for column, profile in enumerate(profiles):
        shares[[places[word] for word in profile], column] = list(profile.values())
    weights = np.log(shares.clip(RARE))

    found = [[places[word] for word in line if word in places] for line in lines]
    ends = np.cumsum([0, *map(len, found)])
    cells = np.ones(ends[-1]), np.fromiter(chain.from_iterable(found), np.int64), ends
    holds = csr_array(cells, (len(lines), len(places)))
    return np.asarray(holds @ (weights[:, 1:] - weights[:, :1]))
