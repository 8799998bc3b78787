from collections.abc import Iterator

from django.db.models import QuerySet

from multitext.datasets.models import Dataset
from multitext.errors import NotFoundError
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded
from multitext.preparation.models import Run, RunLink, RunNote

NOTES_AT_ONCE = 1_000
NOTE_FORMATS = ["csv", "xlsx", "jsonl"]
NOTE_FACTS = ["source", "status", "reason", "detail"]


def runs() -> QuerySet[Run]:
    return Run.objects.filter(is_visible=True).select_related("started_by__user")


def runs_with(dataset: Dataset) -> QuerySet[Run]:
    """Those that read the dataset, and the one that made it."""
    return runs().filter(links__dataset=dataset).defer("report")


def run_numbered(number: int) -> Run:
    if run := runs().filter(pk=number).first():
        return run
    raise NotFoundError(worded("There is no run {number}.", number=number))


def datasets_left(run: Run) -> list[str]:
    """The slugs of its inputs and outputs that have not been deleted since."""
    links = RunLink.objects.filter(run=run, dataset__is_visible=True).order_by("pk")
    return list(links.values_list("dataset__slug", flat=True))


def notes_of(run: Run, reason: str = "", status: str = "") -> QuerySet[RunNote]:
    notes = RunNote.objects.filter(run=run).order_by("pk")
    if reason:
        notes = notes.filter(reason=reason)
    return notes.filter(status=status) if status else notes


def table_of(run: Run, notes: QuerySet[RunNote]) -> Table:
    languages = list(dict.fromkeys(code for each in run.inputs for code in each["languages"]))

    def rows() -> Iterator[Row]:
        last = 0
        while page := list(notes.filter(pk__gt=last)[:NOTES_AT_ONCE]):
            last = page[-1].pk
            for note in page:
                texts = dict(note.texts)
                facts = {name: getattr(note, name) for name in NOTE_FACTS}
                yield Row(note.key, [texts.get(code, "") for code in languages], facts)

    return Table(languages, rows(), NOTE_FACTS, has_ids=True)
