from collections.abc import Iterator, Sequence

from django.db.models import Prefetch, QuerySet

from multitext.datasets.models import Column, Dataset, Segment, SegmentChange, Text, Upload, Version
from multitext.datasets.origins import labelled
from multitext.errors import NotFoundError, RefusalError
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded

TEXTS_PER_PAGE = 20_000
MAX_PAGE = 2_000


def page_size(columns: int) -> int:
    """How many segments to read or write at once, so that memory and locks stay small."""
    return min(MAX_PAGE, TEXTS_PER_PAGE // max(columns, 1))


def visible_columns() -> QuerySet[Column]:
    return Column.objects.filter(is_visible=True).order_by("pk")


def datasets() -> QuerySet[Dataset]:
    """The datasets that people can see, each with only its visible `columns`."""
    found = Dataset.objects.filter(is_visible=True).order_by("slug")
    return found.prefetch_related(Prefetch("columns", visible_columns()))


def dataset_named(slug: str) -> Dataset:
    if dataset := datasets().filter(slug=slug).first():
        return dataset
    raise NotFoundError(worded("There is no dataset named {slug}.", slug=slug))


def columns_of(dataset: Dataset) -> list[Column]:
    return list(visible_columns().filter(dataset=dataset))


def segments_between(dataset: Dataset | int, start: int, stop: int) -> QuerySet[Segment]:
    """The segments after position `start`, up to `stop`."""
    return Segment.objects.filter(dataset=dataset, position__gt=start, position__lte=stop)


def segment_pages(dataset: Dataset, size: int = MAX_PAGE) -> Iterator[QuerySet[Segment]]:
    for start in range(0, dataset.segment_count, size):
        yield segments_between(dataset, start, start + size)


def rows_of(segments: QuerySet[Segment], columns: Sequence[Column]) -> dict[int, Row]:
    """The segments' texts in the given columns, by segment id and in order."""
    found = list(segments.order_by("position").values_list("pk", "key", "metadata"))
    cells = {pk: [""] * len(columns) for pk, _, _ in found}
    places = {column.pk: place for place, column in enumerate(columns)}
    texts = Text.objects.filter(segment__in=list(cells), column__in=list(places))
    for segment, column, content in texts.values_list("segment", "column", "content"):
        cells[segment][places[column]] = content
    return {pk: Row(key, cells[pk], metadata) for pk, key, metadata in found}


def table_of(dataset: Dataset) -> Table:
    """As it is exported: with a label on what a machine made."""
    columns = columns_of(dataset)
    return labelled(texts_of(dataset, columns), columns)


def texts_of(dataset: Dataset, columns: Sequence[Column]) -> Table:
    def rows() -> Iterator[Row]:
        for page in segment_pages(dataset, page_size(len(columns))):
            yield from rows_of(page, columns).values()
        if not Dataset.objects.filter(pk=dataset.pk, version=dataset.version, is_visible=True):
            raise RefusalError(
                worded(
                    "{dataset} changed while it was being read. Try again.", dataset=dataset.slug
                )
            )

    languages = [column.language for column in columns]
    return Table(languages, rows(), dataset.metadata_names, has_ids=True)


def versions_of(dataset: Dataset) -> QuerySet[Version]:
    return dataset.versions.filter(is_visible=True).select_related("event__actor__user")


def changes_of(dataset: Dataset) -> QuerySet[SegmentChange]:
    changes = SegmentChange.objects.filter(version__in=versions_of(dataset))
    return changes.select_related("version").order_by("-version", "pk")


def uploads() -> QuerySet[Upload]:
    return Upload.objects.select_related("dataset", "job").prefetch_related("files").order_by("pk")


def upload_numbered(number: int) -> Upload:
    if upload := uploads().filter(pk=number).first():
        return upload
    raise NotFoundError(worded("There is no upload {number}.", number=number))
