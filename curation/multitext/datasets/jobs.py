"""Exports and deletions run as jobs, and small ones within the request that asks for them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.core.files import File
from django.urls import reverse

from multitext.datasets import actions, queries, storing
from multitext.datasets.models import Dataset
from multitext.formats.output import spool
from multitext.formats.registry import Format, format_named
from multitext.formats.table import Row, Table
from multitext.jobs.actions import Report
from multitext.jobs.models import Job
from multitext.jobs.resuming import noted
from multitext.jobs.running import start, this_attempt
from multitext.jobs.titles import Title
from multitext.organizations.permissions import Actor

FEW_TEXTS = 50_000
PROGRESS_EVERY = 10_000


def is_small(dataset: Dataset) -> bool:
    return dataset.segment_count * len(queries.columns_of(dataset)) <= FEW_TEXTS


def page_of(dataset: Dataset) -> str:
    return reverse("web:dataset", args=[dataset.organization.slug, dataset.slug])


def start_export(by: Actor, dataset: Dataset, format: str) -> Job:
    return start(
        by,
        Title("Export {dataset} as {format}", dataset=dataset.slug, format=format),
        f"{__name__}.export",
        {"slug": dataset.slug, "format": format},
        page=page_of(dataset),
        here=is_small(dataset) and format != "parquet",  # its library would stay in the server
    )


def start_deletion(by: Actor, dataset: Dataset) -> Job:
    arguments, page = (
        {"slug": dataset.slug},
        reverse("web:datasets", args=[dataset.organization.slug]),
    )
    name = Title("Delete {dataset}", dataset=dataset.slug)
    return start(by, name, f"{__name__}.delete", arguments, page=page, here=is_small(dataset))


def export(report: Report, by: Actor, slug: str, format: str) -> dict[str, Any]:
    dataset = queries.dataset_named(slug)
    table = queries.table_of(dataset)
    return exported(report, table, dataset.segment_count, format_named(format), slug)


def exported(report: Report, table: Table, total: int, format: Format, stem: str) -> dict[str, Any]:
    """The result of a job that writes a table of `total` rows for download."""

    def rows() -> Iterator[Row]:
        for count, row in enumerate(table.rows, 1):
            if not count % PROGRESS_EVERY:
                report(count / total, "")
            yield row

    file = File(spool(replace(table, rows=rows()), format), stem + format.suffix)
    return {"segments": total, "file": file}


def delete(report: Report, by: Actor, slug: str) -> dict[str, Any]:
    if hidden := noted(Dataset.objects.filter(slug=slug)):
        storing.erase_dataset(hidden)
    elif not this_attempt.get().committed:  # or else an earlier attempt has erased it too
        actions.delete_dataset(by, queries.dataset_named(slug))
    return {}
