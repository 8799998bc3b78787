"""Imports are written in small transactions while hidden, then shown by one switch.

On SQLite, one long transaction would stop every translator.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from multitext.datasets import queries
from multitext.datasets.models import MAX_LANGUAGES, MAX_SEGMENTS, Column, Dataset, Segment, Text
from multitext.datasets.signals import languages_added
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.organizations.bulk import batches, insert_rows
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role

ABANDONED_AFTER = timedelta(days=1)

Progress = Callable[[int], object]
"""Is told how many segments have been stored so far."""


def import_dataset(
    by: Actor,
    slug: str,
    table: Table,
    *,
    name: str = "",
    is_evaluation: bool = False,
    provenance: Mapping[str, object] | None = None,
    origins: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> Dataset:
    """Store a table as a new dataset: all of it, or nothing.

    `origins` gives the `Column.Origin` of each language that people did not write.
    """
    require_role(by, Role.COORDINATOR)
    if queries.datasets().filter(slug=slug).exists():
        raise RefusalError(f"There is already a dataset named {slug}.")
    _check_languages([], table.columns)
    dataset = Dataset(slug=slug, is_evaluation=is_evaluation, provenance=provenance or {})
    save_changes(dataset, {"name": name or slug})
    with _hidden_columns(dataset, table.columns, origins or {}, {}) as columns:
        texts = 0
        for rows in batches(table.rows, queries.page_size(len(columns))):
            with transaction.atomic():
                texts += _store_texts(dataset, _store_segments(dataset, rows), rows, columns)
            if progress:
                progress(dataset.segment_count)
        if not texts:
            raise RefusalError("There is no text to import: the files are empty.")
    return queries.dataset_named(slug)


def add_languages(
    by: Actor,
    dataset: Dataset,
    table: Table,
    *,
    provenance: Mapping[str, object] | None = None,
    origins: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> Dataset:
    """Add a table's languages to a dataset, row for row: all of them, or none."""
    require_role(by, Role.COORDINATOR)
    _check_languages(queries.columns_of(dataset), table.columns)
    with _hidden_columns(dataset, table.columns, origins or {}, provenance or {}) as columns:
        count = 0
        for rows in batches(table.rows, queries.page_size(len(columns))):
            if count + len(rows) <= dataset.segment_count:
                with transaction.atomic():
                    _store_texts(dataset, count, rows, columns)
            count += len(rows)
            if progress:
                progress(count)
        if count != dataset.segment_count:
            raise RefusalError(
                f"{', '.join(table.columns)} has {count} lines but the dataset {dataset.slug} has "
                f"{dataset.segment_count} segments. They must be equally long."
            )
    languages_added.send(Dataset, dataset=dataset)
    return queries.dataset_named(dataset.slug)


@transaction.atomic
def rename_dataset(by: Actor, dataset: Dataset, name: str) -> None:
    require_role(by, Role.COORDINATOR)
    save_changes(dataset, {"name": name})


def delete_dataset(by: Actor, dataset: Dataset) -> None:
    """Delete a dataset that no project uses."""
    require_role(by, Role.COORDINATOR)
    with transaction.atomic():
        Dataset.objects.select_for_update().get(pk=dataset.pk)
        if dataset.projects.exists():
            raise RefusalError(f"A project uses the dataset {dataset.slug}, so it must stay.")
        save_changes(dataset, {"is_visible": False})
    _erase_dataset(dataset)


def discard_abandoned_imports() -> None:
    """Erase what a killed import has left hidden."""
    abandoned = {"is_visible": False, "created_at__lt": timezone.now() - ABANDONED_AFTER}
    for dataset in Dataset.objects.filter(**abandoned):
        _erase_dataset(dataset)
    for column in Column.objects.filter(**abandoned).select_related("dataset"):
        _erase_columns(column.dataset, [column])


def _check_languages(present: Sequence[Column], added: Sequence[str]) -> None:
    if not 0 < len(added) <= MAX_LANGUAGES - len(present):
        raise RefusalError(f"A dataset holds from 1 to {MAX_LANGUAGES} languages.")
    if twice := [column.language for column in present if column.language in added]:
        raise RefusalError(
            f"The dataset already has {', '.join(twice)}. An import only adds languages: leave "
            "that out, or import under another name."
        )


@contextmanager
def _hidden_columns(
    dataset: Dataset,
    languages: Sequence[str],
    origins: Mapping[str, str],
    provenance: Mapping[str, object],
) -> Iterator[list[Column]]:
    """Give columns to fill. Show them if that succeeds, and erase them if it does not."""
    columns = Column.objects.bulk_create(
        Column(
            dataset=dataset,
            language=language,
            origin=origins.get(language, Column.Origin.IMPORTED),
            provenance=provenance,
        )
        for language in languages
    )
    try:
        yield columns
        _show(dataset, columns)
    except BaseException:
        if dataset.is_visible:
            _erase_columns(dataset, columns)
        else:
            _erase_dataset(dataset)
        raise


def _show(dataset: Dataset, columns: Sequence[Column]) -> None:
    try:
        with transaction.atomic():
            Column.objects.filter(pk__in=[column.pk for column in columns]).update(is_visible=True)
            Dataset.objects.filter(pk=dataset.pk).update(is_visible=True)
    except IntegrityError as error:
        raise RefusalError(f"Another import into {dataset.slug} finished first.") from error


def _store_segments(dataset: Dataset, rows: Sequence[Row]) -> int:
    """Append segments, and return the position after which they start."""
    start = dataset.segment_count
    if start + len(rows) > MAX_SEGMENTS:
        raise RefusalError(f"A dataset holds at most {MAX_SEGMENTS:,} segments. Split the files.")
    insert_rows(
        Segment,
        ["dataset_id", "position", "key"],
        [(dataset.pk, position, row.id) for position, row in enumerate(rows, start + 1)],
    )
    dataset.segment_count += len(rows)
    dataset.save(update_fields=["segment_count"])
    return start


def _store_texts(
    dataset: Dataset, start: int, rows: Sequence[Row], columns: Sequence[Column]
) -> int:
    segments = queries.segments_between(dataset, start, start + len(rows)).order_by("position")
    column_ids = [column.pk for column in columns]
    texts = [
        (segment_id, column_id, content)
        for segment_id, row in zip(segments.values_list("pk", flat=True), rows, strict=True)
        for column_id, content in zip(column_ids, row.texts, strict=True)
        if content
    ]
    insert_rows(Text, ["segment_id", "column_id", "content"], texts)
    return len(texts)


def _erase_columns(dataset: Dataset, columns: Sequence[Column]) -> None:
    for segments in queries.segment_pages(dataset, queries.page_size(len(columns))):
        Text.objects.filter(segment__in=segments, column__in=columns).delete()
    Column.objects.filter(pk__in=[column.pk for column in columns]).delete()


def _erase_dataset(dataset: Dataset) -> None:
    columns = Column.objects.filter(dataset=dataset).count()
    for segments in queries.segment_pages(dataset, queries.page_size(columns)):
        segments.delete()
    dataset.delete()
