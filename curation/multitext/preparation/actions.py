"""Start a tool on a dataset, and carry it out as a job: all of it, or nothing."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop

from multitext.datasets.actions import ABANDONED_AFTER
from multitext.datasets.models import Dataset
from multitext.datasets.queries import dataset_named
from multitext.jobs.actions import Report
from multitext.jobs.models import Job
from multitext.jobs.resuming import note, noted
from multitext.jobs.running import start
from multitext.jobs.titles import Title
from multitext.organizations import audit
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, member_behind, require_role
from multitext.preparation.bench import Bench
from multitext.preparation.models import Run, RunLink, RunNote
from multitext.preparation.queries import NOTES_AT_ONCE
from multitext.preparation.registry import tool_named
from multitext.preparation.tool import Tool


def start_run(by: Actor, tool: Tool, dataset: Dataset, options: Mapping[str, Any]) -> Job:
    """The options are those that the tool's form has cleaned."""
    page = reverse("web:tools", args=[dataset.organization.slug, dataset.slug])
    arguments = {"tool": tool.name, "dataset": dataset.slug, "options": dict(options)}
    name = Title("Run {tool} on {dataset}", tool=tool.name, dataset=dataset.slug)
    return start(by, name, f"{__name__}.carry_out", arguments, page=page, lane=tool.lane)


def carry_out(
    report: Report, by: Actor, tool: str, dataset: str, options: dict[str, Any]
) -> dict[str, Any]:
    require_role(by, Role.COORDINATOR)
    source = dataset_named(dataset)
    run = noted(Run.objects.all()) or _run(report, by, tool, source, options)
    return {
        "run": run.pk,
        "datasets": [output["dataset"] for output in run.outputs],
        "url": reverse("web:tool_run", args=[source.organization.slug, run.pk]),
    }


def _run(report: Report, by: Actor, tool: str, source: Dataset, options: dict[str, Any]) -> Run:
    run = Run.objects.create(
        tool=tool,
        options=options,
        version=version("multitext"),
        started_by=member_behind(by),
    )
    bench = Bench(run, source, report)
    try:
        tool_named(tool).run(bench, **options)
        bench.ledger.flush()
        _show(by, bench)
    except BaseException:
        for output in bench.outputs:
            output.erase()
        _erase(run)
        raise
    return run


def discard_old_runs() -> None:
    """Erase the runs that have no dataset: all were deleted, or the job was killed."""
    old = Run.objects.filter(created_at__lt=timezone.now() - ABANDONED_AFTER)
    for run in old.filter(links=None):
        _erase(run)


@transaction.atomic
def _show(by: Actor, bench: Bench) -> None:
    run = bench.run
    run.inputs, run.outputs = bench.records(), [output.record() for output in bench.outputs]
    run.counts, run.is_visible = bench.ledger.counts, True
    run.save()
    note(run)
    for output in bench.outputs:
        output.show(run.provenance)
    used = [each.dataset for each in bench.inputs] + [each.dataset for each in bench.outputs]
    for dataset in Dataset.objects.filter(pk__in=[each.pk for each in used if each]):
        RunLink.objects.create(run=run, dataset=dataset)
    message = gettext_noop("Ran the tool %(tool)s on the dataset %(dataset)s.")
    audit.record(by, "dataset.tool", message, tool=run.tool, dataset=bench.dataset.slug, run=run.pk)


def _erase(run: Run) -> None:
    while ids := list(run.notes.values_list("pk", flat=True)[:NOTES_AT_ONCE]):
        RunNote.objects.filter(pk__in=ids).delete()
    run.delete()
