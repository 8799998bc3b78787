from typing import TypedDict, Unpack

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import NotFoundError, RefusalError
from multitext.organizations.actions.joining import Applicant, admit
from multitext.organizations.audit import record
from multitext.organizations.changes import differences, save_changes
from multitext.organizations.models import Member, Organization, Role
from multitext.organizations.permissions import OPERATOR, Actor, require_role
from multitext.organizations.queries import may_create_organizations
from multitext.organizations.scopes import all_organizations, check_in_scope, scope

MAX_OWNED = 10
CREATED = gettext_noop("Created the organization %(name)s")
CHANGED = {
    "name": gettext_noop("Renamed the organization to %(value)s"),
    "time_zone": gettext_noop("Set the time zone to %(value)s"),
}


class OrganizationSettings(TypedDict, total=False):
    name: str
    time_zone: str


@transaction.atomic
def create_organization(slug: str, **settings: Unpack[OrganizationSettings]) -> Organization:
    """For operators only."""
    organization = _store(slug, settings)
    with scope(organization.pk):
        record(OPERATOR, "organization.create", CREATED, name=organization.name)
    return organization


@transaction.atomic
def found_organization(
    founder: Applicant, slug: str, **settings: Unpack[OrganizationSettings]
) -> Member:
    """Create an organization with a user as its owner."""
    if not may_create_organizations(founder.user):
        raise NotFoundError("Only operators create organizations on this site.")
    with all_organizations():
        owned = Member.objects.filter(user=founder.user, role=Role.OWNER).count()
    if owned >= MAX_OWNED and not founder.user.is_superuser:
        message = _("You own %(count)s organizations. Ask the site’s operator for another.")
        raise RefusalError(message % {"count": owned})
    organization = _store(slug, settings)
    with scope(organization.pk):
        owner = admit(founder, role=Role.OWNER)
        record(owner, "organization.create", CREATED, name=organization.name)
    return owner


@transaction.atomic
def change_organization(
    by: Actor, organization: Organization, **changes: Unpack[OrganizationSettings]
) -> None:
    require_role(by, Role.OWNER)
    check_in_scope(organization.pk)
    organization.refresh_from_db()
    changed = differences(organization, changes)
    save_changes(organization, changed)
    for name, value in changed.items():
        record(by, f"organization.{name}", CHANGED[name], value=value)


def _store(slug: str, settings: OrganizationSettings) -> Organization:
    if taken := Organization.objects.filter(slug__iexact=slug).first():  # phones capitalize
        message = _("There is already an organization named %(slug)s.")
        raise RefusalError(message % {"slug": taken.slug})
    organization = Organization(slug=slug, name=slug)
    save_changes(organization, settings)
    return organization
