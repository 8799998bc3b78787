"""What surrounds a segment: its neighbours, its document and its earlier versions."""

from collections.abc import Sequence
from dataclasses import dataclass

from multitext.datasets.metadata import document_of
from multitext.datasets.models import Segment
from multitext.datasets.queries import columns_of, rows_of
from multitext.workflows.models import Project
from multitext.workflows.sync.exchange import Lease
from multitext.workflows.versions import versions_of

NEIGHBOURS = 2


@dataclass(frozen=True)
class Neighbour:
    segment: str
    text: str
    translation: str


@dataclass(frozen=True)
class Context:
    title: str
    link: str
    before: list[Neighbour]
    after: list[Neighbour]
    versions: tuple[str, ...]


def contexts_of(project: Project, language: str, leases: Sequence[Lease]) -> dict[int, Context]:
    """By assignment id, with the neighbours' text in one language."""
    steps = range(-NEIGHBOURS, NEIGHBOURS + 1)
    positions = {lease.assignment.position + step for lease in leases for step in steps}
    found = Segment.objects.filter(dataset=project.dataset_id, position__in=positions)
    segments = {segment.position: segment for segment in found}
    rows = rows_of(found, [c for c in columns_of(project.dataset) if c.language == language])
    versions = versions_of(project, list(rows))

    def neighbours(segment: Segment, steps: range) -> list[Neighbour]:
        """A segment of another document is no context."""
        document = document_of(segment.metadata)
        near = (segments.get(segment.position + step) for step in steps)
        return [
            Neighbour(each.key, text, versions[each.pk].latest)
            for each in near
            if each and document_of(each.metadata) == document
            if (text := "".join(rows[each.pk].texts))
        ]

    def context_of(segment: Segment) -> Context:
        return Context(
            *document_of(segment.metadata),
            before=neighbours(segment, range(-NEIGHBOURS, 0)),
            after=neighbours(segment, range(1, NEIGHBOURS + 1)),
            versions=versions[segment.pk].texts,
        )

    return {each.assignment.pk: context_of(segments[each.assignment.position]) for each in leases}
