from typing import TypedDict, Unpack

from django.db import transaction

from multitext.errors import RefusalError
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Organization, Role
from multitext.organizations.permissions import Actor, require_role
from multitext.organizations.scopes import check_in_scope


class OrganizationSettings(TypedDict, total=False):
    name: str
    time_zone: str


@transaction.atomic
def create_organization(slug: str, **settings: Unpack[OrganizationSettings]) -> Organization:
    """For operators only."""
    if Organization.objects.filter(slug=slug).exists():
        raise RefusalError(f"There is already an organization named {slug}.")
    organization = Organization(slug=slug, name=slug)
    save_changes(organization, settings)
    return organization


@transaction.atomic
def change_organization(
    by: Actor, organization: Organization, **changes: Unpack[OrganizationSettings]
) -> None:
    require_role(by, Role.OWNER)
    check_in_scope(organization.pk)
    save_changes(organization, changes)
