"""Each round's version of each segment, derived from revisions alone."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from django.db.models import QuerySet

from multitext.datasets.models import Segment
from multitext.datasets.origins import labelled
from multitext.datasets.queries import columns_of, page_size, rows_of, segment_pages
from multitext.formats.table import Row, Table
from multitext.workflows.history import History, decode
from multitext.workflows.machine_text import MachineText
from multitext.workflows.models import Project, Revision
from multitext.workflows.rules import Workflow


@dataclass(frozen=True)
class Versions:
    """Where a segment stands."""

    history: History = ()
    texts: tuple[str, ...] = ()
    """Of the finished rounds, as last amended."""
    authors: tuple[int | None, ...] = ()
    """Of the same rounds. Unlike the history, this remembers them after a reopening."""
    latest: str = ""
    """The last round's text, unless it has since been changed from outside."""
    is_final: bool = False
    earlier: "Versions | None" = field(default=None, compare=False, repr=False)
    """Where it stood one revision ago."""

    @property
    def final(self) -> str:
        return self.latest if self.is_final else ""

    def by_round(self, workflow: Workflow) -> tuple[str, ...]:
        """In a finished segment, a round that was not needed repeats the one before."""
        missing = workflow.reviews + 1 - len(self.texts) if self.is_final else 0
        return self.texts + self.texts[-1:] * missing

    def then(
        self, origin: str, author_id: int | None, text: str, history: str, is_final: bool
    ) -> "Versions":
        """Follow one more revision."""
        steps = decode(history)
        # An undo that returns to an earlier state brings that state's versions back with it.
        past = self.earlier if origin == Revision.Origin.UNDO else None
        while past:
            if (past.history, past.latest, past.is_final) == (steps, text, is_final):
                return replace(past, earlier=self)
            past = past.earlier
        is_round = origin in Revision.ROUNDS
        kept = len(steps) - is_round
        texts = self.texts[:kept] + (text,) * is_round
        authors = self.authors[:kept] + (author_id,) * is_round
        return Versions(steps, texts, authors, text, is_final, self)


def revisions_of(project: Project, segment_ids: Collection[int]) -> QuerySet[Revision]:
    """Each segment's, from the first. This is the index's order, so no text has to be sorted.

    Pick an event's from these in Python: asked for them, SQLite walks all of that event's.
    """
    found: QuerySet[Revision] = project.revisions.filter(segment__in=segment_ids)
    return found.order_by("segment", "pk")


def versions_of(project: Project, segment_ids: list[int]) -> dict[int, Versions]:
    revisions = revisions_of(project, segment_ids)
    found = dict.fromkeys(segment_ids, Versions())
    for pk, origin, author_id, text, history, is_final in revisions.values_list(
        "segment", "origin", "author", "text", "history", "is_final"
    ):
        found[pk] = found[pk].then(origin, author_id, text, history, is_final)
    return found


def table_of(project: Project, *, with_sources: bool = False) -> Table:
    """The final text, then `.v1`, `.v2` and so on, each empty until it exists."""
    workflow, target = project.rules, project.target
    names = [target, *(f"{target}.v{n}" for n in range(1, workflow.reviews + 2))]
    present = columns_of(project.dataset)
    sources = [column for column in present if with_sources and column.language != target]
    machine_text = MachineText(project, present)

    def rows(page: QuerySet[Segment]) -> Iterator[Row]:
        segments = rows_of(page, sources)
        starts = machine_text.starts(list(segments))
        for pk, versions in versions_of(project, list(segments)).items():
            rounds, start = versions.by_round(workflow), starts.get(pk)
            missing = [""] * (len(names) - 1 - len(rounds))
            cells = [*segments[pk].texts, versions.final, *rounds, *missing]
            marks = start.marks(target, dict(zip(names[1:], rounds, strict=False))) if start else {}
            yield Row(segments[pk].id, cells, marks)

    pages = segment_pages(project.dataset, page_size(len(sources) + len(names)))
    columns = [*(column.language for column in sources), *names]
    table = Table(columns, (row for page in pages for row in rows(page)), machine_text.metadata)
    return labelled(table, sources)
