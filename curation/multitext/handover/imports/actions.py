"""The files are read to their end first, so that a faulty one stores nothing."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models.functions import Lower
from django.utils.translation import gettext_noop

from multitext.datasets import storing
from multitext.datasets.actions import check_slug_is_free, import_dataset
from multitext.datasets.files import Files
from multitext.datasets.queries import datasets
from multitext.datasets.survey import Survey
from multitext.errors import RefusalError
from multitext.formats.friallel import target_of, targets_in
from multitext.formats.table import Row, Table
from multitext.handover.histories import HEADER, MOVE
from multitext.handover.imports.authors import Authors
from multitext.handover.imports.preview import Fate, Tally, preview_work
from multitext.handover.imports.reading import reader_of, table_in
from multitext.handover.imports.writing import write_page
from multitext.handover.queries import IMPORT
from multitext.jobs.resuming import note, noted
from multitext.languages.codes import parse_code
from multitext.languages.wording import worded
from multitext.organizations.audit import record
from multitext.organizations.bulk import batches
from multitext.organizations.models import Event, Role
from multitext.organizations.permissions import Actor, require_role
from multitext.workflows import queries
from multitext.workflows.actions.projects import change_project, create_project
from multitext.workflows.models import Project
from multitext.workflows.versions import Versions

PAGE = 200
SLUG_LENGTH = 64
IMPORTED = gettext_noop("Imported translations from %(files)s into %(project)s")


def import_work(
    by: Actor,
    project: Project,
    files: Files,
    *,
    author: str = "",
    replace_work: bool = False,
    progress: storing.Progress | None = None,
) -> dict[str, int]:
    """Count the segments `imported`, and those `kept` as they are for the work that they have."""
    require_role(by, Role.COORDINATOR)
    (found,) = preview_work(project, files, author=author)["work"]
    fates = {Fate.NEW, Fate.CONFLICT} if replace_work else {Fate.NEW}
    count = 0
    if any(found[fate] for fate in fates):
        event = _record(by, IMPORT, project, files)
        count = _write(project, files, event, fates, author, progress)
    return {"imported": count, "kept": max(found[Fate.NEW] + found[Fate.CONFLICT] - count, 0)}


def preview_move(files: Files, progress: storing.Progress | None = None) -> dict[str, Any]:
    table = table_in(files)
    if not (targets := targets_in(table.metadata)):
        raise RefusalError(
            worded("This is no export of Fria||el: it has no column such as nqo_Nkoo__translation.")
        )
    storing.check_languages([], table.columns)
    for target in targets:
        if (code := parse_code(target)) != target:
            raise RefusalError(
                worded(
                    "Write {code} in the columns whose names start with {target}.",
                    code=code,
                    target=target,
                )
            )
        if set(table.columns) == {target}:
            raise RefusalError(
                worded("The file has only {target}: nothing to translate from.", target=target)
            )
    tallies = {Tally(target): reader_of(table, target) for target in targets}

    def count(row: Row) -> None:
        for tally, entry_in in tallies.items():
            tally.count(row.id, entry_in(row), Versions())

    found, authors = Survey(_sources(table, count), progress).summary(), Authors()
    return {**found, "work": [tally.summary(authors) for tally in tallies]}


def move_in(
    by: Actor,
    slug: str,
    files: Files,
    *,
    name: str = "",
    is_evaluation: bool = False,
    progress: storing.Progress | None = None,
) -> list[Project]:
    """Make a dataset of an export of Fria||el, and a project for each of its target languages."""
    require_role(by, Role.COORDINATOR)
    if not noted(datasets().filter(slug=slug)):
        check_slug_is_free(slug)
    slugs = _project_slugs(slug, [each["target"] for each in preview_move(files)["work"]])
    table = table_in(files)
    provenance = {**files.provenance, HEADER: [*table.columns, *table.metadata]}
    dataset = import_dataset(
        by, slug, _sources(table), name=name, is_evaluation=is_evaluation, provenance=provenance
    )
    projects = []
    for target, own in slugs.items():
        title = dataset.name if len(slugs) == 1 else f"{dataset.name[:120]} ({target})"
        # Paused, so that nobody is given a segment whose translation is still on its way.
        project = create_project(by, own, dataset, target, name=title, state=Project.State.PAUSED)
        _write(project, files, _record(by, MOVE, project, files), {Fate.NEW}, "", progress)
        change_project(by, project, state=Project.State.ACTIVE)
        projects.append(project)
    return projects


def _project_slugs(slug: str, targets: list[str]) -> dict[str, str]:
    slugs = {code: f"{slug}-{code.lower()}" if targets[1:] else slug for code in targets}
    if len(longest := max(slugs.values(), key=len)) > SLUG_LENGTH:
        raise RefusalError(
            worded("{longest} is too long for a project. Choose a shorter name.", longest=longest)
        )
    alike = queries.projects().alias(lower=Lower("slug"))
    for taken in alike.filter(lower__in=[each.lower() for each in slugs.values()]):
        if not noted(Project.objects.filter(pk=taken.pk)):
            raise RefusalError(
                worded("There is already a project named {taken}.", taken=taken.slug)
            )
    return slugs


def _sources(table: Table, watch: Callable[[Row], None] = lambda row: None) -> Table:
    """The table without its rounds."""
    names = [name for name in table.metadata if not target_of(name)]

    def bare(row: Row) -> Row:
        watch(row)
        return row._replace(metadata={n: row.metadata[n] for n in names if n in row.metadata})

    return replace(table, rows=map(bare, table.rows), metadata=names)


@transaction.atomic
def _record(by: Actor, action: str, project: Project, files: Files) -> Event:
    """One for all attempts, so that one undo takes the whole import back."""
    if event := noted(Event.objects.filter(details__project=project.slug)):
        return event
    names = ", ".join(source.name for source in files.sources[:3])
    note(event := record(by, action, IMPORTED, project=project.slug, files=names))
    return event


def _write(
    project: Project,
    files: Files,
    event: Event,
    fates: set[Fate],
    author: str,
    progress: storing.Progress | None,
) -> int:
    table, authors, count = table_in(files, project.target), Authors(), 0
    entry_in = reader_of(table, project.target, author)
    entries = (
        (pk, entry_in(row))
        for ids, rows in storing.aligned(project.dataset, table)
        for pk, row in zip(ids, rows, strict=True)
    )
    for page in batches(((pk, entry) for pk, entry in entries if entry.text), PAGE):
        count += write_page(project, dict(page), authors, event, fates)
        if progress:
            progress(count)
    return count
