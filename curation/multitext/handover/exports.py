"""A project's exports. They run as jobs, and small ones within the request that asks for them."""

from typing import Any

from django.urls import reverse

from multitext.datasets.jobs import FEW_TEXTS, exported
from multitext.datasets.queries import columns_of
from multitext.formats import friallel, registry
from multitext.formats.registry import Format
from multitext.formats.table import Table
from multitext.handover import histories
from multitext.jobs.actions import Report
from multitext.jobs.models import Job
from multitext.jobs.running import start
from multitext.jobs.titles import Title
from multitext.organizations.permissions import Actor
from multitext.workflows import versions
from multitext.workflows.models import Project
from multitext.workflows.queries import project_named

HISTORIES = {
    "friallel": Format(friallel.write, ".csv"),
    "friallel-xlsx": Format(friallel.write_workbook, ".xlsx"),
}
FORMATS = registry.FORMATS | HISTORIES
NEED_SOURCES = ("tmx", "xliff", "xliff2")
"""Without a source, these would pass the translation off as one."""


def table_for(project: Project, format: str, *, with_sources: bool) -> Table:
    if format in HISTORIES:
        return histories.table_of(project)
    return versions.table_of(project, with_sources=with_sources or format in NEED_SOURCES)


def start_export(by: Actor, project: Project, format: str, with_sources: bool = True) -> Job:
    dataset = project.dataset
    targets = dataset.projects.count() if format in HISTORIES else 1
    width = len(columns_of(dataset)) + targets * (project.rules.reviews + 2)
    return start(
        by,
        Title("Export the project {project} as {format}", project=project.slug, format=format),
        f"{__name__}.export",
        {"slug": project.slug, "format": format, "with_sources": with_sources},
        page=reverse("web:handover", args=[project.organization.slug, project.slug]),
        # Parquet's library would stay in the server.
        here=dataset.segment_count * width <= FEW_TEXTS and format != "parquet",
    )


def export(report: Report, by: Actor, slug: str, format: str, with_sources: bool) -> dict[str, Any]:
    project = project_named(slug)
    table = table_for(project, format, with_sources=with_sources)
    return exported(report, table, project.dataset.segment_count, FORMATS[format], slug)
