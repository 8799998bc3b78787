"""The figures of a dataset card, counted over what the release holds."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from multitext.corpus.changes import ChangeMeter
from multitext.corpus.edits import EditMeter
from multitext.releases.entries import Entry
from multitext.reports.analysis import MAX_TER_SEGMENTS
from multitext.workflows.models import PostEdit, Project


@dataclass
class DraftFigures:
    """Of the finished segments that started from one model's drafts."""

    segments: int = 0
    untouched: int = 0
    never_changed: int = 0
    total_change: float = 0

    def add(self, post_edit: PostEdit, final: str) -> None:
        self.segments += 1
        self.untouched += post_edit.is_untouched
        self.never_changed += final.split() == post_edit.draft.text.split()
        self.total_change += post_edit.change

    @property
    def mean_change(self) -> float:
        return self.total_change / self.segments


class Figures:
    def __init__(self, project: Project) -> None:
        self.counts = Counter[str]()
        self.reviews = Counter[int]()
        """Finished segments, by how many reviews they had."""
        self.error_types = Counter[str]()
        self.translators: set[int] = set()
        self.reviewers: set[int] = set()
        self.drafts: dict[str, DraftFigures] = defaultdict(DraftFigures)
        self.edits = EditMeter(project.rules.reviews)
        self.changes = ChangeMeter(ter_every=ceil(project.end_position / MAX_TER_SEGMENTS))
        self._corrects = project.rules.corrects

    def add(self, entry: Entry) -> None:
        self.counts["segments"] += 1
        if not entry.final:
            return
        turns = entry.turns
        authors = [turn.author_id for turn in turns if turn.author_id]
        self.counts.update(
            finished=1,
            contributed=entry.is_contributed,
            cut_short=entry.is_cut_short,
            fixed=entry.final not in entry.versions[-1:],
            imported=any(not turn.is_work for turn in turns[self._corrects :]),
            revisited=len(set(authors)) < len(authors),
        )
        if post_edit := entry.post_edit:
            self.counts["post_edited"] += 1
            self.drafts[post_edit.draft.model].add(post_edit, entry.final)
        self.reviews[len(turns[1:])] += 1
        self.error_types.update(entry.error_types)
        for turn in turns:
            if turn.author_id:
                (self.reviewers if turn.round else self.translators).add(turn.author_id)
        self.edits.add(pairwise(entry.versions))
        if entry.versions:
            self.changes.add(entry.versions[0], entry.final)
