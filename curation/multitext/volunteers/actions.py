from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import NotFoundError, RefusalError
from multitext.organizations.actions.joining import Applicant, admit
from multitext.organizations.actions.members import lock_member
from multitext.organizations.audit import record
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Member, Qualification, Role
from multitext.organizations.permissions import OPERATOR, Actor, require_role
from multitext.volunteers.models import JoinLink
from multitext.volunteers.queries import link_of, volunteers_of
from multitext.workflows.actions.teams import add_to_team
from multitext.workflows.models import Project

LEASES = 10
"""Many volunteers come once, and what they hold waits for its lease to end."""


@transaction.atomic
def open_to_volunteers(
    by: Actor, project: Project, *, verifier_level: int | None = None
) -> JoinLink:
    """A project that is open already keeps its link."""
    require_role(by, Role.OWNER)
    project.refresh_from_db(from_queryset=Project.objects.select_for_update(no_key=True))
    if project.is_archived:
        raise RefusalError(_("An archived project takes no volunteers."))
    link = link_of(project) or JoinLink(project=project)
    level = link.verifier_level if verifier_level is None else verifier_level
    if link.pk is None or level != link.verifier_level:
        save_changes(link, {"verifier_level": level})
        message = gettext_noop("Opened %(project)s to volunteers, at level %(level)s")
        record(by, "volunteers.open", message, project=project.slug, level=level)
    return link


@transaction.atomic
def close_to_volunteers(by: Actor, project: Project) -> None:
    """End the link for good. Those who have joined stay."""
    require_role(by, Role.OWNER)
    if link := link_of(project):
        link.delete()
        message = gettext_noop("Closed %(project)s to new volunteers")
        record(by, "volunteers.close", message, project=project.slug)


@transaction.atomic
def volunteer(applicant: Applicant, link: JoinLink) -> Member:
    """A link changes nothing that a coordinator has decided: a level, a role or a deactivation."""
    if not JoinLink.objects.filter(pk=link.pk).exists():
        raise NotFoundError("This link was revoked.")
    project = link.project
    returning = Member.objects.filter(user=applicant.user.pk, is_volunteer=True, is_active=True)
    member = returning.first() or admit(
        applicant, is_volunteer=True, translation_limit=LEASES, review_limit=LEASES
    )
    lock_member(member)
    if not volunteers_of(project).filter(pk=member.pk).exists():
        Qualification.objects.get_or_create(
            member=member, language=project.target, defaults={"verifier_level": link.verifier_level}
        )
        add_to_team(OPERATOR, project, member)
        message = gettext_noop("Joined %(project)s as a volunteer")
        record(member, "volunteers.join", message, project=project.slug)
    return member
