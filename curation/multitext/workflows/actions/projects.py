from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from typing import TypedDict, Unpack

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.datasets.models import Column, Dataset
from multitext.datasets.queries import columns_of
from multitext.errors import RefusalError
from multitext.jobs.resuming import note, noted
from multitext.languages.codes import parse_code
from multitext.languages.wording import worded
from multitext.organizations.audit import record
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.workflows.actions.releases import follow_team_change
from multitext.workflows.actions.rounds import open_missing_rounds
from multitext.workflows.models import Project, Revision

STATE_CHANGES = {
    "active": ("project.resume", gettext_noop("Resumed the project %(project)s")),
    "paused": ("project.pause", gettext_noop("Paused the project %(project)s")),
    "archived": ("project.archive", gettext_noop("Archived the project %(project)s")),
}


class ProjectSettings(TypedDict, total=False):
    """What may change once work has begun."""

    name: str
    state: str
    priority: int
    lease_seconds: int
    grace_seconds: int
    members_may_return: bool
    guidelines: str
    first_position: int
    last_position: int | None
    spot_check_percent: int
    accepts_pairs: bool


class NewProjectSettings(ProjectSettings, total=False):
    """With those that decide which rounds there are, and so cannot change."""

    passes: int
    edit_limit: int


SETTINGS = list(ProjectSettings.__annotations__)
FIXED_SETTINGS = [name for name in NewProjectSettings.__annotations__ if name not in SETTINGS]


def create_project(
    by: Actor,
    slug: str,
    dataset: Dataset,
    target: str,
    workflow: str = "copyedit",
    **settings: Unpack[NewProjectSettings],
) -> Project:
    """Create a project, and open the first round of each segment that has a source text."""
    require_role(by, Role.COORDINATOR)
    if begun := noted(Project.objects.filter(slug=slug)):
        open_missing_rounds(begun)
        return begun
    target = parse_code(target)
    with transaction.atomic():
        # The lock keeps the dataset from being deleted meanwhile.
        if not Dataset.objects.select_for_update().filter(pk=dataset.pk, is_visible=True):
            raise RefusalError(worded("The dataset {dataset} is not ready.", dataset=dataset.slug))
        if Project.objects.filter(slug__iexact=slug).exists():
            raise RefusalError(worded("There is already a project named {slug}.", slug=slug))
        origins = {column.language: column.origin for column in columns_of(dataset)}
        if origins.keys() <= {target}:
            raise RefusalError(
                worded(
                    "{dataset} has only {target}: nothing to translate from.",
                    dataset=dataset.slug,
                    target=target,
                )
            )
        project = Project(slug=slug, name=slug, dataset=dataset, target=target, workflow=workflow)
        _save(project, settings)
        if project.rules.corrects and target not in origins:
            raise RefusalError(
                _("%(dataset)s has no text in %(language)s to correct.")
                % {"dataset": dataset.slug, "language": target}
            )
        corrects_a_machine = project.rules.corrects and origins[target] != Column.Origin.IMPORTED
        if corrects_a_machine and dataset.is_evaluation:  # it would favour the machine's own kind
            raise RefusalError(_("Choose a language that people wrote."))
        record(by, "project.create", gettext_noop("Created the project %(project)s"), project=slug)
        note(project)
    try:
        open_missing_rounds(project)
    except BaseException:
        # If work in it has begun, it stays, and the workflow manager opens the rest.
        with suppress(RefusalError):
            delete_project(by, project)
        raise
    return project


@transaction.atomic
def change_project(by: Actor, project: Project, **changes: Unpack[ProjectSettings]) -> None:
    """A new lease time or grace time applies to the leases and submissions that follow."""
    require_role(by, Role.COORDINATOR)
    changed = {name: value for name, value in changes.items() if getattr(project, name) != value}
    _save(project, changes)
    if changed.pop("state", None):
        record(by, *STATE_CHANGES[project.state], project=project.slug)
    if changed:
        message = gettext_noop("Changed the settings of %(project)s")
        record(by, "project.change", message, project=project.slug, changes=changed)
    follow_team_change()


@transaction.atomic
def delete_project(by: Actor, project: Project) -> None:
    """Delete a project that was made by mistake: one that nobody has ever been given work in."""
    require_role(by, Role.COORDINATOR)
    assignments = project.assignments.all()
    list(assignments.select_for_update().values_list("pk"))  # so that no sync leases one now
    given = assignments.filter(Q(holder__isnull=False) | Q(past_holders__isnull=False))
    if given.exists() or project.revisions.exclude(origin=Revision.Origin.EXISTING).exists():
        message = _("Members have been given work in %(project)s, so it must stay.")
        raise RefusalError(message % {"project": project.slug})
    # These only copy the dataset's own text, so no history goes with them.
    QuerySet.delete(project.revisions.all())
    project.delete()
    message = gettext_noop("Deleted the project %(project)s")
    record(by, "project.delete", message, project=project.slug)


def _save(project: Project, changes: Mapping[str, object]) -> None:
    if "guidelines" in changes:
        changes = {**changes, "guidelines_version": _version_of(str(changes["guidelines"]))}
    save_changes(project, changes)
    if project.first_position > (count := project.dataset.segment_count):
        raise RefusalError(
            _("Choose a range within segments %(first)s to %(last)s.") % {"first": 1, "last": count}
        )


def _version_of(guidelines: str) -> str:
    """Spacing is left out: a form sends line ends of its own, which is nothing to read again."""
    words = " ".join(guidelines.split())
    return words and blake2b(words.encode(), digest_size=8).hexdigest()
