"""Hears what a tool has to tell: its notes go to the database, and its progress to the job."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from time import monotonic

from django.db import transaction

from multitext.corpus.watching import Note, Watcher
from multitext.jobs.actions import Report
from multitext.organizations.bulk import insert_rows
from multitext.preparation.models import Run, RunNote

BATCH_NOTES, BATCH_CHARACTERS = 2_000, 4_000_000
REPORT_SECONDS = 1
FIELDS = ["run_id", "source", "key", "status", "reason", "detail", "texts"]
ISOLATES = dict.fromkeys([0x2066, 0x2069])
"""A right-to-left catalog puts these around its English. They do not belong in a download."""


class Ledger:
    def __init__(self, run: Run, report: Report) -> None:
        self.watcher = Watcher(self._progress, self._note, self._changed)
        self.languages: dict[str, Sequence[str]] = {}
        """Of each input, by its name. A note that names none is from the first."""
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._run, self._report = run, report
        self._waiting: list[tuple[int | str, ...]] = []
        self._size = 0
        self._stages: set[str] = set()
        self._reported_at = 0.0

    def flush(self) -> None:
        with transaction.atomic():
            insert_rows(RunNote, FIELDS, self._waiting)
        self._waiting, self._size = [], 0

    def _note(self, note: Note) -> None:
        status = (RunNote.Status.DROPPED if note.dropped else RunNote.Status.DOUBTFUL).value
        source = note.source or next(iter(self.languages))
        pairs = [pair for pair in zip(self.languages[source], note.texts, strict=True) if pair[1]]
        texts = json.dumps(pairs, ensure_ascii=False)
        self.counts[status][note.reason] += 1
        detail = note.detail.translate(ISOLATES)
        self._waiting.append((self._run.pk, source, note.id, status, note.reason, detail, texts))
        self._size += len(texts) + len(detail)
        if len(self._waiting) == BATCH_NOTES or self._size >= BATCH_CHARACTERS:
            self.flush()

    def _changed(self, step: str, count: int) -> None:
        if count:
            self.counts["changed"][str(step)] += count

    def _progress(self, stage: str, done: int, total: int | None) -> None:
        is_new = stage not in self._stages
        if is_new or monotonic() - self._reported_at >= REPORT_SECONDS:
            self._stages.add(stage)
            self._reported_at = monotonic()
            self._report(min(1, done / total) if total else 0, stage if is_new else "")
