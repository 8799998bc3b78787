"""Run a tool: progress on standard error, and its notes on standard output once it has ended."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from multitext.corpus.watching import Note, Watcher
from multitext.corpus.watching import Progress as OnProgress
from multitext.site.cli.printing import say

BYTES_IN_MEMORY = 2**22
SHOWN = 80
"""Characters of each text in the list. JSON has the texts whole."""


class Run:
    def __init__(self, progress: OnProgress, listing: IO[bytes], as_json: bool) -> None:
        self.watcher = Watcher(progress, self._list, self._count_changes)
        self.figures: dict[str, object] = {}
        """What the tool has to tell besides its notes, such as the rows that it wrote."""
        self._listing, self._as_json = listing, as_json
        self._counts = {name: Counter[str]() for name in ("changed", "dropped", "doubtful")}

    @property
    def dropped(self) -> int:
        return self._counts["dropped"].total()

    def _count_changes(self, step: str, count: int) -> None:
        self._counts["changed"] += Counter({step: count})

    def _list(self, note: Note) -> None:
        outcome = "dropped" if note.dropped else "doubtful"
        self._counts[outcome][note.reason] += 1
        if self._as_json:
            separator = "," if self._listing.tell() else ""
            line = f"{separator}\n  {json.dumps(note._asdict(), ensure_ascii=False)}"
        else:
            line = _line(note, outcome)
        self._listing.write(line.encode())

    def present(self) -> None:
        figures, output = self.figures | self._counts, sys.stdout.buffer
        self._listing.seek(0)
        if self._as_json:
            output.write(f'{json.dumps(figures, ensure_ascii=False)[:-1]}, "notes": ['.encode())
        copyfileobj(self._listing, output)
        if self._as_json:
            output.write(b"\n]}\n")
        output.flush()
        for name, figure in figures.items():
            if figure != {}:
                say(f"{name.replace('_', ' ').capitalize()}: {_in_words(figure)}")


@contextmanager
def running(as_json: bool) -> Iterator[Run]:
    """Notes are held back, on disk if need be: a late fault must not leave half an answer."""
    with SpooledTemporaryFile(BYTES_IN_MEMORY) as listing:
        with progress_bar() as progress:
            run = Run(progress, listing, as_json)
            yield run
        run.present()


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """A bar for each stage, on a terminal only."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        tasks = {}

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                tasks[stage] = bar.add_task(stage, total=total)
            bar.update(tasks[stage], completed=done, total=total)

        yield show


def _line(note: Note, outcome: str) -> str:
    """Texts are quoted, which shows their spaces and keeps control codes from the terminal."""
    place = f"{note.source}:{note.id}" if note.source else note.id
    cells = [repr(each)[1:-1] for each in (place, outcome, note.reason, note.detail)]
    texts = (repr(text[:SHOWN]) + "…" * (len(text) > SHOWN) for text in note.texts)
    return "\t".join([*cells, *texts]) + "\n"


def _in_words(figure: object) -> str:
    if isinstance(figure, dict):
        return ", ".join(f"{name} {_in_words(each)}" for name, each in figure.items())
    return f"{figure:,}" if isinstance(figure, int) else str(figure)
