"""Each round's version of each segment, derived from revisions alone."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from multitext.datasets.models import Segment
from multitext.datasets.queries import columns_of, page_size, rows_of, segment_pages
from multitext.formats.table import Row, Table
from multitext.workflows.history import History, Step
from multitext.workflows.models import Project, Revision
from multitext.workflows.rules import Workflow


@dataclass(frozen=True)
class Versions:
    """The texts of a segment's finished rounds, as last amended."""

    history: History = ()
    texts: tuple[str, ...] = ()

    def then(self, member_id: int, text: str) -> "Versions":
        wrote = self.texts[-1:] != (text,)
        return Versions((*self.history, Step(member_id, wrote)), (*self.texts, text))

    def final(self, workflow: Workflow) -> str:
        return self.texts[-1] if workflow.next_round(self.history) is None else ""

    def by_round(self, workflow: Workflow) -> tuple[str, ...]:
        """In a finished segment, a round that was not needed repeats the one before."""
        if final := self.final(workflow):
            return self.texts + (final,) * (workflow.reviews + 1 - len(self.texts))
        return self.texts


def versions_of(project: Project, segment_ids: list[int]) -> dict[int, Versions]:
    revisions = Revision.objects.filter(project=project, segment__in=segment_ids).order_by("pk")
    rounds: dict[int, dict[int, tuple[int, str]]] = defaultdict(dict)
    for segment_id, assignment_id, author_id, text in revisions.values_list(
        "segment", "assignment", "author", "text"
    ):
        rounds[segment_id][assignment_id] = (author_id, text)
    found = dict.fromkeys(segment_ids, Versions())
    for segment_id, submitted in rounds.items():
        for author_id, text in submitted.values():
            found[segment_id] = found[segment_id].then(author_id, text)
    return found


def all_versions(project: Project) -> Iterator[Versions]:
    for page in segment_pages(project.dataset):
        yield from versions_of(project, list(page.values_list("pk", flat=True))).values()


def table_of(project: Project, *, with_sources: bool = False) -> Table:
    """The final text, then `.v1`, `.v2` and so on, each empty until it exists."""
    workflow, target = project.rules, project.target
    names = [target, *(f"{target}.v{n}" for n in range(1, workflow.reviews + 2))]
    others = columns_of(project.dataset) if with_sources else []
    sources = [column for column in others if column.language != target]

    def rows(page: QuerySet[Segment]) -> Iterator[Row]:
        segments = rows_of(page, sources)
        for pk, versions in versions_of(project, list(segments)).items():
            texts = (versions.final(workflow), *versions.by_round(workflow))
            missing = [""] * (len(names) - len(texts))
            yield Row(segments[pk].id, [*segments[pk].texts, *texts, *missing])

    pages = segment_pages(project.dataset, page_size(len(sources) + len(names)))
    columns = [*(column.language for column in sources), *names]
    return Table(columns, (row for page in pages for row in rows(page)))
