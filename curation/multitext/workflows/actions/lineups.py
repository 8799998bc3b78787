"""Set up a project and its team in one go, as the pages do."""

from collections.abc import Mapping
from typing import Any, TypedDict

from django.db import transaction
from django.urls import reverse

from multitext.datasets.models import Dataset
from multitext.datasets.queries import dataset_named
from multitext.jobs.actions import Report
from multitext.jobs.models import Job
from multitext.jobs.running import start
from multitext.jobs.titles import Title
from multitext.organizations.actions.members import QualificationSettings, qualify
from multitext.organizations.changes import differences
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.organizations.queries import members
from multitext.workflows.actions.projects import create_project
from multitext.workflows.actions.teams import set_team
from multitext.workflows.models import Project
from multitext.workflows.queries import team_of

FEW_SEGMENTS = 20_000


class Lineup(TypedDict):
    skills: Mapping[str, QualificationSettings | None]
    """By username. None takes a member out of the team, and whoever is not named stays as is."""
    is_open: bool
    """All who have the language work in the project, now or later."""


@transaction.atomic
def line_up(by: Actor, project: Project, lineup: Lineup) -> None:
    """Set levels in the project's language, and name its team. Its volunteers stay."""
    require_role(by, Role.COORDINATOR)
    named, chosen = lineup["skills"], []
    for member in members().filter(user__username__in=named):
        if skills := named[str(member)]:
            chosen.append(member)
            own = [each for each in member.qualifications.all() if each.language == project.target]
            if not own or differences(own[0], skills):
                qualify(by, member, project.target, **skills)
    # The lock keeps a volunteer who joins just now from being dropped.
    project.locked()
    team = [*chosen, *team_of(project).exclude(user__username__in=named)]
    set_team(by, project, [each for each in team if each.is_volunteer or not lineup["is_open"]])


def start_project(by: Actor, slug: str, dataset: Dataset, lineup: Lineup, **settings: Any) -> Job:
    """A job, because opening the first round of a large dataset outlasts a request."""
    return start(
        by,
        Title("Create {slug}", slug=slug),
        f"{__name__}.set_up",
        {"slug": slug, "dataset": dataset.slug, "lineup": lineup, **settings},
        here=dataset.segment_count <= FEW_SEGMENTS,
    )


def set_up(
    report: Report, by: Actor, slug: str, dataset: str, lineup: Lineup, **settings: Any
) -> dict[str, Any]:
    project = create_project(by, slug, dataset_named(dataset), **settings)
    line_up(by, project, lineup)
    return {"url": reverse("web:project", args=[project.organization.slug, slug])}
