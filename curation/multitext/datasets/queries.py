from collections.abc import Iterator, Sequence

from django.db.models import Prefetch, QuerySet

from multitext.datasets.models import Column, Dataset, Segment, Text
from multitext.errors import NotFoundError
from multitext.formats.table import Row, Table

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
    raise NotFoundError(f"There is no dataset named {slug}.")


def columns_of(dataset: Dataset) -> list[Column]:
    return list(visible_columns().filter(dataset=dataset))


def segments_between(dataset: Dataset, start: int, stop: int) -> QuerySet[Segment]:
    """The segments after position `start`, up to `stop`."""
    return Segment.objects.filter(dataset=dataset, position__gt=start, position__lte=stop)


def segment_pages(dataset: Dataset, size: int = MAX_PAGE) -> Iterator[QuerySet[Segment]]:
    for start in range(0, dataset.segment_count, size):
        yield segments_between(dataset, start, start + size)


def rows_of(segments: QuerySet[Segment], columns: Sequence[Column]) -> dict[int, Row]:
    """The segments' texts in the given columns, by segment id and in order."""
    keys = dict(segments.order_by("position").values_list("pk", "key"))
    cells = {pk: [""] * len(columns) for pk in keys}
    places = {column.pk: place for place, column in enumerate(columns)}
    texts = Text.objects.filter(segment__in=list(keys), column__in=list(places))
    for segment, column, content in texts.values_list("segment", "column", "content"):
        cells[segment][places[column]] = content
    return {pk: Row(key, cells[pk]) for pk, key in keys.items()}


def table_of(dataset: Dataset) -> Table:
    columns = columns_of(dataset)
    pages = segment_pages(dataset, page_size(len(columns)))
    rows = (row for page in pages for row in rows_of(page, columns).values())
    return Table([column.language for column in columns], rows)
