"""A dataset and the history of its projects, as the table that Fria||el exports."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from multitext.datasets.models import Dataset
from multitext.datasets.queries import columns_of, page_size, rows_of, segment_pages
from multitext.formats.friallel import MAX_ROUNDS, Columns, targets_in
from multitext.formats.table import Row, Table
from multitext.handover.models import Credit
from multitext.workflows.models import Project, Revision
from multitext.workflows.versions import Versions

HEADER = "friallel_columns"
"""Where a dataset's provenance has the columns of the file that it came from."""
MOVE = "work.move"


def table_of(project: Project) -> Table:
    """With the first project of each other target language of its dataset."""
    dataset, projects = project.dataset, dict[str, Project]()
    for each in dataset.projects.order_by("pk"):
        projects.setdefault(each.target, each)
    projects[project.target] = project
    sources = columns_of(dataset)
    languages = [column.language for column in sources]
    names = _header(dataset, languages, projects.values())

    def rows() -> Iterator[Row]:
        for page in segment_pages(dataset, page_size(len(names))):
            found = rows_of(page, sources)
            work = {code: _work_in(each, list(found)) for code, each in projects.items()}
            for pk, row in found.items():
                cells = {**row.metadata, **dict(zip(languages, row.texts, strict=True))}
                for code, each in work.items():
                    cells |= {code + end: value for end, value in each.get(pk, {}).items()}
                yield Row(row.id, [cells.get(name, "") for name in names])

    return Table(names, rows())


def cells_of(revisions: Sequence[Revision], credits: Iterable[Credit]) -> Mapping[str, str]:
    """A segment's filled cells, by the ends of their names. Until it changes, its file's own."""
    given = {credit.revision_id: credit for credit in credits}
    if (last := given.get(revisions[-1].pk)) and last.cells:
        return dict(last.cells)
    past, columns = Versions(), Columns("")
    for place, each in enumerate(revisions):
        # With its place for an author, each round's version leads back to its revision.
        past = past.then(each.origin, place, each.text, each.history, each.is_final)
    # No round holds a coordinator's edit, so it stands here even while review goes on.
    is_edited = bool(past.texts) and past.latest != past.texts[-1]
    cells = {columns.final: past.latest if is_edited else past.final}
    for round, revision in enumerate(revisions[place or 0] for place in past.authors):
        credit = given.get(revision.pk)
        cells[columns.text(round)] = revision.text
        cells[columns.author(round)] = (credit and credit.name) or str(revision.author or "")
    return {name: value for name, value in cells.items() if value}


def _work_in(project: Project, segment_ids: list[int]) -> dict[int, Mapping[str, str]]:
    found = project.revisions.filter(segment__in=segment_ids)
    credits = {each.revision_id: each for each in Credit.objects.filter(revision__in=found)}
    revisions = found.prefetch_related("author__user").order_by("segment", "pk")
    grouped = {pk: list(own) for pk, own in groupby(revisions, lambda each: each.segment_id)}
    return {
        pk: cells_of(own, (credits[r.pk] for r in own if r.pk in credits))
        for pk, own in grouped.items()
    }


def _header(dataset: Dataset, languages: list[str], projects: Iterable[Project]) -> list[str]:
    """A file that was moved keeps its own columns, and gets those that later work needs."""
    first = dataset.provenance.get(HEADER, [])
    possible = {*languages, *dataset.metadata_names}
    needed = [*languages, *dataset.metadata_names]
    for project in projects:
        columns = Columns(project.target)
        possible.update(columns.names(MAX_ROUNDS))
        is_as_moved = not project.revisions.exclude(event__action=MOVE).exists()
        if not (is_as_moved and project.target in targets_in(first)):
            needed += columns.names(project.rules.reviews + 1)
    return list(dict.fromkeys([*(name for name in first if name in possible), *needed]))
