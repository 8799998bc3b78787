"""What a new organization still lacks before anyone can translate."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from multitext.datasets.models import Dataset
from multitext.organizations.models import Member, Role
from multitext.organizations.queries import available_qualifications
from multitext.organizations.scopes import all_organizations
from multitext.workflows.models import Project


class Step(NamedTuple):
    label: str
    page: str
    is_done: bool


def next_steps(memberships: Sequence[Member]) -> dict[Member, list[Step]]:
    """A member has none once all are done, or if they are not theirs to take."""
    needs: list[tuple[str, str, QuerySet[Any]]] = [
        (_("Upload a corpus"), "web:upload", Dataset.objects.filter(is_visible=True)),
        (_("Create a project"), "web:new_project", Project.objects.all()),
        (
            _("Invite your team"),
            "web:invite",
            available_qualifications().exclude(member__in=memberships),
        ),
    ]
    led = {each.organization_id: each for each in memberships if each.has_role(Role.COORDINATOR)}
    steps: dict[Member, list[Step]] = {each: [] for each in memberships}
    with all_organizations():
        for label, page, rows in needs:
            met = set(rows.filter(organization__in=led).values_list("organization", flat=True))
            for organization_id, member in led.items():
                steps[member].append(Step(label, page, organization_id in met))
    return {
        member: [] if all(step.is_done for step in own) else own for member, own in steps.items()
    }
