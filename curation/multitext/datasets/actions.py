"""Imports are written in small transactions while hidden, then shown by one switch.

On SQLite, one long transaction would stop every translator.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import TypedDict, Unpack

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from multitext.datasets import queries, storing
from multitext.datasets.models import Column, Dataset
from multitext.datasets.origins import record_origins, unlabelled
from multitext.datasets.signals import languages_added
from multitext.datasets.storing import Progress
from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.jobs.resuming import note, noted
from multitext.languages.wording import worded
from multitext.organizations import audit
from multitext.organizations.bulk import batches
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role

ABANDONED_AFTER = timedelta(days=1)


class DatasetSettings(TypedDict, total=False):
    name: str
    is_evaluation: bool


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
    if imported := noted(queries.datasets().filter(slug=slug)):
        return imported
    check_slug_is_free(slug)
    storing.check_languages([], table.columns)
    table, marked = unlabelled(table)
    dataset = Dataset(slug=slug, provenance=provenance or {}, metadata_names=list(table.metadata))
    save_changes(dataset, {"name": name or slug, "is_evaluation": is_evaluation})
    with _shown_or_erased(
        dataset, storing.create_columns(dataset, table.columns, origins)
    ) as columns:
        texts = 0
        for rows in batches(table.rows, queries.page_size(len(columns))):
            with transaction.atomic():
                texts += storing.store_texts(storing.append_segments(dataset, rows), rows, columns)
            if progress:
                progress(dataset.segment_count)
        if not texts:
            raise storing.no_text()
        record_origins(columns, marked)
    audit.record(
        by, "dataset.import", gettext_noop("Imported the dataset %(dataset)s"), dataset=slug
    )
    return queries.dataset_named(slug)


def check_slug_is_free(slug: str) -> None:
    if queries.datasets().filter(slug__iexact=slug).exists():
        raise RefusalError(worded("There is already a dataset named {slug}.", slug=slug))


def add_languages(
    by: Actor,
    dataset: Dataset,
    table: Table,
    *,
    provenance: Mapping[str, object] | None = None,
    origins: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> Dataset:
    """Add a table's languages to a dataset, by id or else row for row: all of them, or none."""
    require_role(by, Role.COORDINATOR)
    table, marked = unlabelled(table)
    check_addition(dataset, table)
    columns = storing.create_columns(dataset, table.columns, origins, provenance)
    with _shown_or_erased(dataset, columns):
        count = 0
        for segment_ids, rows in storing.aligned(dataset, table):
            with transaction.atomic():
                storing.store_texts(segment_ids, rows, columns)
            count += len(rows)
            if progress:
                progress(count)
        record_origins(columns, marked)
    message = gettext_noop("Added %(languages)s to the dataset %(dataset)s")
    audit.record(
        by, "dataset.add", message, dataset=dataset.slug, languages=", ".join(table.columns)
    )
    languages_added.send(Dataset, dataset=dataset)
    return queries.dataset_named(dataset.slug)


def check_addition(dataset: Dataset, table: Table) -> None:
    storing.check_languages(queries.columns_of(dataset), table.columns)
    if names := unlabelled(table)[0].metadata:
        table.warnings.append(
            worded(
                "Only languages are added. Attach these as metadata: {names}.",
                names=", ".join(names),
            )
        )


@transaction.atomic
def change_dataset(by: Actor, dataset: Dataset, **changes: Unpack[DatasetSettings]) -> None:
    require_role(by, Role.COORDINATOR)
    save_changes(dataset, changes)
    message = gettext_noop("Changed the dataset %(dataset)s")
    audit.record(by, "dataset.change", message, dataset=dataset.slug, **changes)


def delete_dataset(by: Actor, dataset: Dataset) -> None:
    """Delete a dataset that no project uses."""
    require_role(by, Role.COORDINATOR)
    with transaction.atomic():
        Dataset.objects.select_for_update().get(pk=dataset.pk)
        if dataset.projects.exists():
            raise RefusalError(
                worded(
                    "A project uses the dataset {dataset}, so it must stay.", dataset=dataset.slug
                )
            )
        save_changes(dataset, {"is_visible": False})
        message = gettext_noop("Deleted the dataset %(dataset)s")
        audit.record(by, "dataset.delete", message, dataset=dataset.slug)
        note(dataset)
    storing.erase_dataset(dataset)


def discard_abandoned_imports() -> None:
    """Erase what a killed import has left hidden."""
    abandoned = {"is_visible": False, "created_at__lt": timezone.now() - ABANDONED_AFTER}
    for dataset in Dataset.objects.filter(**abandoned).exclude(shelf_of__is_visible=True):
        storing.erase_dataset(dataset)
    for column in Column.objects.filter(**abandoned).select_related("dataset"):
        storing.erase_columns(column.dataset, [column])


@contextmanager
def _shown_or_erased(dataset: Dataset, columns: Sequence[Column]) -> Iterator[Sequence[Column]]:
    """Give columns to fill. Show them if that succeeds, and erase them if it does not."""
    try:
        yield columns
        storing.switch(dataset, columns)
    except BaseException:
        if dataset.is_visible:
            storing.erase_columns(dataset, columns)
        else:
            storing.erase_dataset(dataset)
        raise
