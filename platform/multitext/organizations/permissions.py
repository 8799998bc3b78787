"""Who may do what. Every action starts with one of these checks."""

from enum import Enum
from typing import Final, Literal

from multitext.errors import NotFoundError
from multitext.languages.wording import worded
from multitext.organizations.models import Member, Role
from multitext.organizations.scopes import current_organization_id


class _Site(Enum):
    OPERATOR = "operator"

    def __str__(self) -> str:
        return self.value


OPERATOR: Final = _Site.OPERATOR
"""Whoever runs the site, through the command line or Django admin."""

Actor = Member | Literal[_Site.OPERATOR]


def member_behind(actor: Actor) -> Member | None:
    """For a row that says who did something. It names nobody for the operator."""
    return None if actor is OPERATOR else actor


def require_role(actor: Actor, role: str) -> None:
    if actor is OPERATOR:
        return
    belongs = actor.is_active and actor.organization_id == current_organization_id()
    if not (belongs and actor.has_role(role)):
        raise NotFoundError(
            worded("Only a member with the role “{role}” may do this.", role=Role(role).label)
        )


def _manager_of(role: str) -> Role:
    """Coordinators manage translators. Only owners manage coordinators and owners."""
    return Role.COORDINATOR if role == Role.TRANSLATOR else Role.OWNER


def roles_managed_by(member: Member) -> list[Role]:
    return [role for role in Role if member.has_role(_manager_of(role))]


def require_power_over(actor: Actor, role: str) -> None:
    require_role(actor, _manager_of(role))


def require_self_or_power_over(actor: Actor, member: Member) -> None:
    if actor == member:
        require_role(actor, Role.TRANSLATOR)
    else:
        require_power_over(actor, member.role)
