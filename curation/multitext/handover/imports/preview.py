"""What importing translations would do. Reading to the end meets every fault of the files."""

from collections import Counter
from enum import StrEnum
from typing import Any

from multitext.datasets import storing
from multitext.datasets.files import Files
from multitext.datasets.survey import SHOWN_LENGTH, Survey
from multitext.errors import RefusalError
from multitext.formats.table import KeptAsMetadata
from multitext.handover.imports.authors import Authors
from multitext.handover.imports.entries import Entry
from multitext.handover.imports.reading import reader_of, table_in
from multitext.handover.imports.sources import SourceCheck
from multitext.languages.wording import worded
from multitext.workflows.models import Project
from multitext.workflows.queries import leased
from multitext.workflows.versions import Versions, versions_of

EXAMPLES = 10
SHOWN_AUTHORS = 100


class Fate(StrEnum):
    NEW = "new"
    SAME = "same"
    CONFLICT = "conflict"
    EMPTY = "empty"


def fate_of(entry: Entry, past: Versions) -> Fate:
    """Work that has since been reviewed here is still the same, and is never taken back."""
    if not entry.text:
        return Fate.EMPTY
    if not (past.history or past.latest or past.is_final):
        return Fate.NEW
    texts = tuple(turn.text for turn in entry.turns)
    is_known = past.texts[: len(texts)] == texts and entry.text in past.texts
    return Fate.SAME if is_known or entry.text == past.latest else Fate.CONFLICT


class Tally:
    """The counts of one target language's entries."""

    def __init__(self, target: str) -> None:
        self.target = target
        self.fates, self.names = Counter[Fate](), Counter[str]()
        self.leased = 0
        self.conflicts: list[dict[str, str]] = []

    def count(self, key: str, entry: Entry, past: Versions, *, is_leased: bool = False) -> None:
        fate = fate_of(entry, past)
        self.fates[fate] += 1
        self.names.update(turn.author for turn in entry.turns)
        self.leased += is_leased and fate == Fate.NEW
        if fate == Fate.CONFLICT and len(self.conflicts) < EXAMPLES:
            here, there = past.latest[:SHOWN_LENGTH], entry.text[:SHOWN_LENGTH]
            self.conflicts.append({"id": key, "project": here, "file": there})

    def summary(self, authors: Authors) -> dict[str, Any]:
        return {
            "target": self.target,
            **{fate.value: self.fates[fate] for fate in Fate},
            "leased": self.leased,
            "authors": [
                {"name": name, "member": str(authors.member(name) or ""), "texts": count}
                for name, count in self.names.most_common(SHOWN_AUTHORS)
            ],
            "conflicts": self.conflicts,
        }


def preview_work(
    project: Project, files: Files, progress: storing.Progress | None = None, author: str = ""
) -> dict[str, Any]:
    if project.is_archived:
        raise RefusalError(worded("This project is archived, so its segments cannot change."))
    survey, tally = Survey(table_in(files, project.target), progress), Tally(project.target)
    entry_in = reader_of(survey.table, project.target, author)
    held = set(leased().filter(project=project).values_list("segment", flat=True))
    sources = SourceCheck(project, survey.table)
    for ids, rows in storing.aligned(project.dataset, survey.table):
        sources.compare(ids, rows)
        versions = versions_of(project, ids)
        for pk, row in zip(ids, rows, strict=True):
            tally.count(row.id, entry_in(row), versions[pk], is_leased=pk in held)
    if tally.fates.total() == tally.fates[Fate.EMPTY]:
        raise RefusalError(worded("These files hold no text in {target}.", target=project.target))
    found = survey.summary()
    # Here, one language is all that is expected, and no metadata is kept.
    warnings = [each for each in found["warnings"] if not isinstance(each, KeptAsMetadata)]
    return {**found, "warnings": warnings + sources.warnings(), "work": [tally.summary(Authors())]}
