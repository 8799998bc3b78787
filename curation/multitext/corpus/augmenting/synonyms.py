"""Words that may stand for each other."""

import re
from collections import defaultdict
from collections.abc import Iterable

from multitext.corpus.columns import column_or_refusal
from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.languages.wording import worded
from multitext.text.typed import clean_typed
from multitext.text.words import fold

SEPARATOR = re.compile("[\t,;،؛߸]")
MAX_GROUP = 100
MAX_SHARING = 6
"""A translation that more words share is too vague to make them synonyms."""


class Synonyms:
    def __init__(self, groups: Iterable[Iterable[str]] = ()) -> None:
        self._groups: defaultdict[str, list[list[str]]] = defaultdict(list)
        for group in groups:
            members = {fold(each): each for each in map(clean_typed, group) if each}
            if len(members) > MAX_GROUP:
                raise RefusalError(
                    worded(
                        "{word} has over {limit} synonyms. Put each group of synonyms on a line "
                        "of its own.",
                        word=repr(next(iter(members))),
                        limit=MAX_GROUP,
                    )
                )
            for key in members if len(members) > 1 else ():
                self._groups[key].append([each for k, each in members.items() if k != key])

    def __len__(self) -> int:
        return len(self._groups)

    def of(self, word: str) -> list[list[str]]:
        """The word's synonyms in each of its senses."""
        return self._groups.get(fold(word), [])


def groups_in_list(lines: Iterable[str]) -> list[list[str]]:
    """Each line is a group, with commas, semicolons or tabs between its words."""
    return [SEPARATOR.split(line) for line in lines if not line.startswith("#")]


def groups_in_glossary(glossary: Table, language: str) -> list[list[str]]:
    """The terms of a language that have the same translation."""
    lack = worded("The glossary has no {language}.", language=language)
    at = column_or_refusal(glossary, language, lack)
    sharing: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
    for row in glossary.rows:
        for column, translation in enumerate(map(clean_typed, row.texts)):
            if column != at and translation:
                sharing[column, fold(translation)].add(row.texts[at])
    return [sorted(terms) for terms in sharing.values() if 1 < len(terms) <= MAX_SHARING]
