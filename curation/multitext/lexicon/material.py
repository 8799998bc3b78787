"""What an organization has to learn from, and for whom. Evaluation sets teach nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from multitext.datasets.models import Column, Text
from multitext.datasets.queries import segment_pages, visible_columns
from multitext.memory.pairs import Side, shared_origins_of
from multitext.organizations.models import Qualification
from multitext.workflows.models import Assignment, Project, Revision
from multitext.workflows.sync.sources import fallback_languages


def targets() -> list[str]:
    """The languages that members write, or that a project will have them write."""
    written = Qualification.objects.filter(member__is_active=True).values_list(
        "language", flat=True
    )
    return sorted({*written, *Project.objects.values_list("target", flat=True)})


def sources_read(target: str) -> list[str]:
    """The languages that members are shown when they work into `target`."""
    team = Qualification.objects.filter(language=target, member__is_active=True)
    choices = list(team.values_list("sources", flat=True)) or [[]]
    columns = visible_columns().filter(dataset__projects__target=target).exclude(language=target)
    by_dataset = defaultdict(list)
    for dataset, language in columns.values_list("dataset", "language"):
        by_dataset[dataset].append(language)
    read: set[str] = set()
    for present in by_dataset.values():
        fallback = fallback_languages(present, target)
        for chosen in choices:
            read.update([code for code in chosen if code in present] or fallback)
    return sorted(read)


class Lot(NamedTuple):
    """An upper bound on the texts of one import or project, found without reading any."""

    size: int
    created_at: datetime


def lots_of_pairs(source: str, target: str) -> list[Lot]:
    def size_of(side: Side) -> int:
        return _count_finished(side.pk) if side.is_project else side.segment_count

    return [
        Lot(min(map(size_of, sides)), max(side.created_at for side in sides))
        for sides in ((each.source, each.target) for each in shared_origins_of(source, target))
    ]


def lots_of_texts(language: str) -> list[Lot]:
    imported = _columns(language).values_list("dataset__segment_count", "created_at")
    finished = ((_count_finished(each.pk), each.created_at) for each in _projects(language))
    return [Lot(*row) for row in (*imported, *finished)]


def total(lots: Iterable[Lot]) -> int:
    return sum(lot.size for lot in lots)


def texts_in(language: str) -> Iterator[str]:
    """Finished work, then imports, each from the newest, whether or not they have a translation."""
    finished = Revision.objects.filter(project__in=_projects(language), assignment__is_final=True)
    seen = set()
    for assignment, text in finished.order_by("-pk").values_list("assignment", "text").iterator():
        if assignment not in seen:  # or else an amendment has replaced it
            seen.add(assignment)
            yield text
    for column in _columns(language).select_related("dataset").reverse():
        for page in segment_pages(column.dataset):
            texts = Text.objects.filter(column=column, segment__in=page).order_by("segment")
            yield from texts.values_list("content", flat=True)


def _projects(target: str) -> list[Project]:
    return list(Project.objects.filter(target=target, dataset__is_evaluation=False))


def _columns(language: str) -> QuerySet[Column]:
    return visible_columns().filter(
        language=language, dataset__is_visible=True, dataset__is_evaluation=False
    )


def _count_finished(project_id: int) -> int:
    return Assignment.objects.filter(project=project_id, is_final=True).count()
