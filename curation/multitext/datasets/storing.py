"""The steps from which imports are made, each small enough to stop no translator."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence

from django.db import IntegrityError, transaction

from multitext.datasets import queries
from multitext.datasets.models import MAX_LANGUAGES, MAX_SEGMENTS, Column, Dataset, Segment, Text
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.jobs.resuming import note
from multitext.languages.wording import grouped, worded, worded_plural
from multitext.organizations.bulk import batches, insert_rows

Progress = Callable[[int], object]
"""Is told how many segments have been dealt with so far."""


def no_text() -> RefusalError:
    return RefusalError(worded("There is no text to import: the files are empty."))


def check_languages(present: Sequence[Column], added: Sequence[str]) -> None:
    if not 0 < len(added) <= MAX_LANGUAGES - len(present):
        raise RefusalError(
            worded("A dataset holds from 1 to {limit} languages.", limit=MAX_LANGUAGES)
        )
    if twice := [column.language for column in present if column.language in added]:
        raise RefusalError(
            worded(
                "The dataset already has {names}. Leave that out, import under another name, or "
                "import these files as a new version.",
                names=", ".join(twice),
            )
        )


def check_count(segments: int) -> None:
    if segments > MAX_SEGMENTS:
        raise RefusalError(
            worded(
                "A dataset holds at most {limit} segments. Split the files.",
                limit=grouped(MAX_SEGMENTS),
            )
        )


def create_columns(
    dataset: Dataset,
    languages: Sequence[str],
    origins: Mapping[str, str] | None = None,
    provenance: Mapping[str, object] | None = None,
) -> list[Column]:
    return Column.objects.bulk_create(
        Column(
            dataset=dataset,
            language=language,
            origin=(origins or {}).get(language, Column.Origin.IMPORTED),
            provenance=provenance or {},
        )
        for language in languages
    )


def append_segments(dataset: Dataset, rows: Sequence[Row]) -> list[int]:
    """Return their ids."""
    start = dataset.segment_count
    check_count(start + len(rows))
    segments = [
        (dataset.pk, position, row.id, as_json(row.metadata))
        for position, row in enumerate(rows, start + 1)
    ]
    insert_rows(Segment, ["dataset_id", "position", "key", "metadata"], segments)
    names = (name for row in rows for name in row.metadata)
    dataset.metadata_names = list(dict.fromkeys([*dataset.metadata_names, *names]))
    dataset.segment_count += len(rows)
    dataset.save(update_fields=["segment_count", "metadata_names"])
    return _ids_between(dataset, start, dataset.segment_count)


def as_json(values: Mapping[str, str]) -> str:
    return json.dumps(dict(values), ensure_ascii=False) if values else "{}"


def store_texts(segment_ids: Sequence[int], rows: Sequence[Row], columns: Sequence[Column]) -> int:
    column_ids = [column.pk for column in columns]
    texts = [
        (segment_id, column_id, content)
        for segment_id, row in zip(segment_ids, rows, strict=True)
        for column_id, content in zip(column_ids, row.texts, strict=True)
        if content
    ]
    insert_rows(Text, ["segment_id", "column_id", "content"], texts)
    return len(texts)


def aligned(dataset: Dataset, table: Table) -> Iterator[tuple[list[int], list[Row]]]:
    """Pages of a table's rows with their segments' ids: by id if it has ids, else row for row."""
    count = 0
    for rows in batches(table.rows, queries.page_size(len(table.columns))):
        if table.has_ids:
            yield _ids_named(dataset, [row.id for row in rows]), rows
        elif count + len(rows) <= dataset.segment_count:
            yield _ids_between(dataset, count, count + len(rows)), rows
        count += len(rows)
    if not table.has_ids and count != dataset.segment_count:
        raise _unequal(dataset, ", ".join(table.columns), count)


def _unequal(dataset: Dataset, languages: str, count: int) -> RefusalError:
    if languages:
        return RefusalError(
            worded_plural(
                "{languages} has {count} line but the dataset {dataset} has {segments}. "
                "They must be equally long.",
                "{languages} has {count} lines but the dataset {dataset} has {segments}. "
                "They must be equally long.",
                count,
                count=count,
                languages=languages,
                dataset=dataset.slug,
                segments=dataset.segment_count,
            )
        )
    return RefusalError(
        worded_plural(
            "The metadata has {count} line below its header, but the dataset {dataset} "
            "has {segments}. They must be equally long.",
            "The metadata has {count} lines below its header, but the dataset {dataset} "
            "has {segments}. They must be equally long.",
            count,
            count=count,
            dataset=dataset.slug,
            segments=dataset.segment_count,
        )
    )


def switch(
    dataset: Dataset, shown: Sequence[Column], hidden: Sequence[Column] = (), **changes: object
) -> None:
    """Show an import, unless the dataset has changed since the import began."""
    as_begun = {name: getattr(dataset, name) for name in ("version", "segment_count", "is_visible")}
    try:
        with transaction.atomic():
            is_same = Dataset.objects.filter(pk=dataset.pk, **as_begun).update(
                is_visible=True, **changes
            )
            if not is_same or any(
                not Column.objects.filter(pk=each.pk, language=each.language).update(
                    is_visible=False
                )
                for each in hidden
            ):
                raise RefusalError(
                    worded(
                        "{dataset} has changed meanwhile. Import the files again.",
                        dataset=dataset.slug,
                    )
                )
            Column.objects.filter(pk__in=[column.pk for column in shown]).update(is_visible=True)
            note(dataset)
    except IntegrityError as error:
        raise RefusalError(
            worded("Another import into {dataset} finished first.", dataset=dataset.slug)
        ) from error


def erase_columns(dataset: Dataset, columns: Sequence[Column]) -> None:
    for segments in queries.segment_pages(dataset, queries.page_size(len(columns))):
        Text.objects.filter(segment__in=segments, column__in=columns).delete()
    Column.objects.filter(pk__in=[column.pk for column in columns]).delete()


def erase_dataset(dataset: Dataset) -> None:
    size = queries.page_size(Column.objects.filter(dataset=dataset).count())
    for holder in (dataset, *Dataset.objects.filter(shelf_of__dataset=dataset)):
        while ids := list(holder.segments.values_list("pk", flat=True)[:size]):
            Segment.objects.filter(pk__in=ids).delete()
        if holder != dataset:
            holder.delete()
    dataset.delete()


def _ids_between(dataset: Dataset, start: int, stop: int) -> list[int]:
    segments = queries.segments_between(dataset, start, stop).order_by("position")
    return list(segments.values_list("pk", flat=True))


def _ids_named(dataset: Dataset, keys: Sequence[str]) -> list[int]:
    ids = dict(dataset.segments.filter(key__in=keys).values_list("key", "pk"))
    if unknown := [key for key in keys if key not in ids]:
        raise RefusalError(
            worded(
                "The dataset {dataset} has no segment with the id {id}. To add segments, import a "
                "new version.",
                dataset=dataset.slug,
                id=unknown[0],
            )
        )
    return [ids[key] for key in keys]
