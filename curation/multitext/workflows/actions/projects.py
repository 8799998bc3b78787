from contextlib import suppress
from typing import TypedDict, Unpack

from django.db import transaction
from django.db.models import Q

from multitext.datasets.models import Dataset
from multitext.datasets.queries import columns_of
from multitext.errors import RefusalError
from multitext.languages.codes import parse_code
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.workflows.actions.releases import follow_team_change
from multitext.workflows.actions.rounds import open_missing_rounds
from multitext.workflows.models import Project


class ProjectSettings(TypedDict, total=False):
    """What may change once work has begun."""

    name: str
    priority: int
    lease_seconds: int
    grace_seconds: int
    members_may_return: bool
    guidelines: str


def create_project(
    by: Actor,
    slug: str,
    dataset: Dataset,
    target: str,
    workflow: str = "copyedit",
    **settings: Unpack[ProjectSettings],
) -> Project:
    """Create a project, and open the translation of each segment that has a source text."""
    require_role(by, Role.COORDINATOR)
    target = parse_code(target)
    with transaction.atomic():
        # The lock keeps the dataset from being deleted meanwhile.
        if not Dataset.objects.select_for_update().filter(pk=dataset.pk, is_visible=True):
            raise RefusalError(f"The dataset {dataset.slug} is not ready.")
        if Project.objects.filter(slug=slug).exists():
            raise RefusalError(f"There is already a project named {slug}.")
        if all(column.language == target for column in columns_of(dataset)):
            raise RefusalError(f"{dataset.slug} has only {target}: nothing to translate from.")
        project = Project(slug=slug, name=slug, dataset=dataset, target=target, workflow=workflow)
        save_changes(project, settings)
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
    save_changes(project, changes)
    follow_team_change()


@transaction.atomic
def delete_project(by: Actor, project: Project) -> None:
    """Delete a project that was made by mistake: one that nobody has ever been given work in."""
    require_role(by, Role.COORDINATOR)
    assignments = project.assignments.all()
    list(assignments.select_for_update().values_list("pk"))  # so that no sync leases one now
    if assignments.filter(Q(holder__isnull=False) | Q(past_holders__isnull=False)).exists():
        raise RefusalError(f"Members have been given work in {project.slug}, so it must stay.")
    project.delete()
