"""Find a word list's entries in sentences, as the workspace finds the glossary's."""

from collections import defaultdict
from collections.abc import Sequence

from multitext.engines.material import Pair
from multitext.glossary.matching.finder import Candidate, Finder
from multitext.glossary.matching.headwords import headwords
from multitext.glossary.matching.inflection import key_of, patterns_of


class Terms:
    def __init__(self, entries: Sequence[Pair], language: str) -> None:
        self.language = language
        self.candidates: dict[str, list[Candidate]] = defaultdict(list)
        for source, target in entries:
            patterns = {each for head in headwords(source) for each in patterns_of(head, language)}
            for pattern in sorted(patterns):
                candidate = Candidate(list(pattern), source, target, "", [], required=False)
                self.candidates[key_of(pattern)].append(candidate)

    def found_in(self, line: str, count: int) -> list[Pair]:
        [found] = Finder([line], self.language).find(self.candidates)
        return [(term.source, term.target) for term in found[:count]]
