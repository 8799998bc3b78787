import secrets
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import NotFoundError, RefusalError
from multitext.languages.wording import worded
from multitext.organizations import mail
from multitext.organizations.actions.joining import Applicant, admit
from multitext.organizations.audit import record
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Invitation, Member, Qualification, Role
from multitext.organizations.permissions import Actor, member_behind, require_power_over
from multitext.organizations.queries import digest_of, open_invitations
from multitext.organizations.signals import team_changed

DEFAULT_DAYS = 14
MAX_DAYS = 90
MAX_LANGUAGES = 20


def invite(
    by: Actor,
    *,
    role: str = Role.TRANSLATOR,
    qualifications: Sequence[Mapping[str, Any]] = (),
    label: str = "",
    email: str = "",
    email_language: str = settings.LANGUAGE_CODE,
    places: int = 1,
    days: int = DEFAULT_DAYS,
) -> tuple[Invitation, str]:
    """Return an invitation and its link, which cannot be read again. With an address, send it."""
    require_power_over(by, role)
    if not 1 <= days <= MAX_DAYS:
        raise RefusalError(worded("An invitation lasts from 1 to {limit} days.", limit=MAX_DAYS))
    if places < 1:
        raise RefusalError(worded("An invitation needs at least one place."))
    if places > 1 and (email or role != Role.TRANSLATOR):
        raise RefusalError(_("Only a link for translators can admit several people."))
    secret = secrets.token_hex(16)
    link = settings.SITE_URL + reverse("web:invitation", args=[secret])
    invitation = Invitation(
        role=role,
        qualifications=_checked(qualifications),
        label=label,
        email=email.lower(),
        places=places,
        digest=digest_of(secret),
        invited_by=member_behind(by),
        expires_at=timezone.now() + timedelta(days=days),
    )
    invitation.full_clean()
    if email:
        # Outside the transaction: a slow server holds no lock, and a failure stores nothing.
        mail.send_invitation(invitation, link, email_language)
    with transaction.atomic():
        invitation.save()
        message = gettext_noop("Made the invitation %(invitation)s, as %(role)s")
        record(
            by, "invitation.create", message, invitation=str(invitation), role=role, places=places
        )
    return invitation, link


@transaction.atomic
def revoke_invitation(by: Actor, invitation: Invitation) -> None:
    require_power_over(by, invitation.role)
    if open_invitations().filter(pk=invitation.pk).update(revoked_at=timezone.now()):
        message = gettext_noop("Revoked the invitation %(invitation)s")
        record(by, "invitation.revoke", message, invitation=str(invitation))


@transaction.atomic
def accept_invitation(applicant: Applicant, invitation: Invitation) -> Member:
    if not open_invitations().filter(pk=invitation.pk).update(places=F("places") - 1):
        raise NotFoundError("This invitation is used, revoked or expired.")
    member = admit(applicant, role=invitation.role)
    for skills in invitation.qualifications:
        save_changes(Qualification(member=member), skills)
    message = gettext_noop("Joined as %(role)s through the invitation %(invitation)s")
    record(member, "member.join", message, role=member.role, invitation=str(invitation))
    team_changed.send(Member)
    return member


def _checked(qualifications: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Faults show now, to the inviter, and not when someone accepts."""
    if len(qualifications) > MAX_LANGUAGES:
        raise RefusalError(
            worded("An invitation names at most {limit} languages.", limit=MAX_LANGUAGES)
        )
    checked = [Qualification(**skills) for skills in qualifications]
    for each in checked:
        each.clean_fields(exclude=["member", "organization"])
    if len({each.language for each in checked}) < len(checked):
        raise RefusalError(_("Name each language once."))
    return [each.skills for each in checked]
