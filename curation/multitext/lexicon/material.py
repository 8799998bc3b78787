"""What an organization has to learn from, and for whom."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import QuerySet, Sum

from multitext.datasets.models import Column, Text
from multitext.datasets.queries import segment_pages, visible_columns
from multitext.memory.pairs import origins_of
from multitext.organizations.models import Qualification
from multitext.workflows.models import Project, Revision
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


def count_pairs(source: str, target: str) -> int:
    """An upper bound, found without reading any text."""
    return sum(
        min(
            _final_revisions().filter(project=side.pk, is_amendment=False).count()
            if side.is_project
            else side.segment_count
            for side in (origin.source, origin.target)
        )
        for origin in origins_of(source, target)
    )


def count_texts(language: str) -> int:
    """An upper bound, found without reading any text."""
    finished = _final_revisions().filter(project__in=_projects(language), is_amendment=False)
    imported = _columns(language).aggregate(n=Sum("dataset__segment_count", default=0))
    return finished.count() + int(imported["n"])


def texts_in(language: str) -> Iterator[str]:
    """Finished work, then imports from the newest, whether or not they have a translation."""
    finished = _final_revisions().filter(project__in=_projects(language)).order_by("pk")
    yield from dict(finished.values_list("assignment", "text")).values()  # as last amended
    for column in _columns(language).select_related("dataset").reverse():
        for page in segment_pages(column.dataset):
            texts = Text.objects.filter(column=column, segment__in=page).order_by("segment")
            yield from texts.values_list("content", flat=True)


def _projects(target: str) -> list[Project]:
    return list(Project.objects.filter(target=target))


def _columns(language: str) -> QuerySet[Column]:
    return visible_columns().filter(language=language, dataset__is_visible=True)


def _final_revisions() -> QuerySet[Revision]:
    revisions: QuerySet[Revision] = Revision.objects.filter(assignment__is_final=True)
    return revisions
