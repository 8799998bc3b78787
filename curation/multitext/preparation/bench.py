"""All that a tool reads and makes goes through its bench, which records it and hands marks on."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from multitext.datasets.models import Column, Dataset
from multitext.datasets.queries import dataset_named
from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.jobs.actions import Report
from multitext.languages.wording import grouped, worded
from multitext.preparation.inputs import Input, as_line
from multitext.preparation.ledger import Ledger
from multitext.preparation.models import Run
from multitext.preparation.outputs import Output

MAX_HELD_TEXTS = 4_000_000
ORIGINS = [Column.Origin.IMPORTED, Column.Origin.MACHINE, Column.Origin.SYNTHETIC]
"""From the nearest to what people wrote, to the farthest."""


class Bench:
    def __init__(self, run: Run, dataset: Dataset, report: Report) -> None:
        self.run, self.dataset = run, dataset
        self.ledger = Ledger(run, report)
        self.watcher = self.ledger.watcher
        self.inputs: list[Input] = []
        self.outputs: list[Output] = []
        self.origins: dict[str, str] = {}
        """Of the languages that it makes."""
        self.is_evaluation = False
        self._settings: list[dict[str, Any]] = []

    def take(self, slug: str = "", languages: Sequence[str] = ()) -> Table:
        """A dataset whose texts go into the result, and whose marks therefore do too."""
        dataset = dataset_named(slug) if slug else self.dataset
        self.inherit(dataset)
        return self.consult(Input.of(dataset, languages))

    def consult(self, source: Input) -> Table:
        self.inputs.append(source)
        self.ledger.languages[source.name] = source.table.columns
        return source.table

    def rely_on(self, name: str, languages: Sequence[str], content: object) -> None:
        """Record something that is no corpus, but that the result depends on."""
        checksum = sha256(as_line(content)).hexdigest()
        self._settings.append({"name": name, "languages": list(languages), "sha256": checksum})

    def inherit(self, dataset: Dataset) -> None:
        self.is_evaluation |= dataset.is_evaluation
        for column in dataset.columns.all():
            self.mark(column.language, column.origin)

    def mark(self, language: str, origin: str) -> None:
        """A mark is never weakened."""
        marks = (self.origins.get(language, origin), origin)
        self.origins[language] = max(map(Column.Origin, marks), key=ORIGINS.index).value

    def check_room(self) -> None:
        """For a tool that holds its inputs in memory."""
        texts = sum(each.__length_hint__() * len(each.table.columns) for each in self.inputs)
        if texts > MAX_HELD_TEXTS:
            raise RefusalError(
                worded(
                    "This tool takes at most {limit} texts, and these are {texts}. Choose fewer "
                    "languages, or run `multitext corpus` on an export.",
                    limit=grouped(MAX_HELD_TEXTS),
                    texts=grouped(texts),
                )
            )

    def make(self, slug: str, table: Table, *, is_evaluation: bool = False) -> None:
        is_evaluation |= self.is_evaluation
        self._store(Output.new(slug, table, self.origins, is_evaluation), table)

    def add_languages(self, table: Table, replaced: Sequence[Column] = ()) -> None:
        self._store(Output.added_to(self.dataset, table, self.origins, replaced), table)

    def records(self) -> list[Mapping[str, Any]]:
        return [*(each.record() for each in self.inputs), *self._settings]

    def _store(self, output: Output, table: Table) -> None:
        """Where no text is left, nothing is made. The run's notes then say why."""
        self.outputs.append(output)
        output.fill(table)
        if not output.texts:
            self.outputs.pop().erase()
