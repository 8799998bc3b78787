from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare

from multitext.errors import NotFoundError
from multitext.organizations.models import Member
from multitext.organizations.scopes import all_organizations
from multitext.volunteers.models import JoinLink
from multitext.workflows.models import Project
from multitext.workflows.queries import team_of


def link_of(project: Project) -> JoinLink | None:
    return JoinLink.objects.filter(project=project).first()


def link_behind(number: int, key: str) -> JoinLink:
    with all_organizations():
        link = JoinLink.objects.select_related("organization", "project").filter(pk=number).first()
    if link and constant_time_compare(key, link.key) and not link.project.is_archived:
        return link
    raise NotFoundError("This link is unknown or revoked.")


def volunteers_of(project: Project) -> QuerySet[Member]:
    return team_of(project).filter(is_volunteer=True)
