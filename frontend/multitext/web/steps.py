"""What a new organization still lacks before anyone can translate."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from multitext.datasets.queries import datasets
from multitext.organizations.models import Member, Role
from multitext.organizations.queries import available_qualifications
from multitext.organizations.scopes import scope
from multitext.workflows.queries import projects


class Step(NamedTuple):
    label: str
    page: str
    is_done: bool


def next_steps(member: Member) -> list[Step]:
    """Nothing, once all are done or if they are not this member's to take."""
    if not member.has_role(Role.COORDINATOR):
        return []
    with scope(member.organization_id):
        translators = available_qualifications().exclude(member=member)
        steps = [
            Step(_("Upload a corpus"), "web:upload", datasets().exists()),
            Step(_("Create a project"), "web:new_project", projects().exists()),
            Step(_("Invite your team"), "web:invite", translators.exists()),
        ]
    return [] if all(step.is_done for step in steps) else steps
