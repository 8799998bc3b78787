"""The one way in which an organization can let someone into an account that exists."""

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.accounts.actions import clear_password, lock_user
from multitext.accounts.identities import disconnect_identities
from multitext.accounts.links import password_link
from multitext.errors import RefusalError
from multitext.organizations.actions.members import lock_member
from multitext.organizations.audit import record
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Member
from multitext.organizations.permissions import require_power_over
from multitext.organizations.queries import places_of


def obstacle_to_reset(by: Member, member: Member) -> str:
    """Why a member's password cannot be reset by another, or nothing."""
    user = member.user
    is_ours_alone = places_of(user) == [member.organization_id]
    # One answer for all of these, so that it tells nothing about the rest of the site.
    if member.has_role(by.role) or user.is_superuser or user.is_staff or not is_ours_alone:
        return _("Only this member, by email, or the site’s operator can reset this password.")
    if not (member.is_active and user.is_active):
        return _("This member is deactivated.")
    if user.email and settings.EMAIL_URL:
        return _("This member has an email address, and can ask for a link on the sign-in page.")
    return ""


@transaction.atomic
def reset_password(by: Member, member: Member) -> str:
    """Return a link at which the member chooses a password.

    The old password ends now, so that a reset is never unseen and `void_password_links` can end
    the link when the account gains an organization or a role.
    """
    lock_member(member)
    require_power_over(by, member.role)
    lock_user(member.user)
    if obstacle := obstacle_to_reset(by, member):
        raise RefusalError(obstacle)
    clear_password(member.user)
    disconnect_identities(member.user)
    save_changes(member, {"password_link_by": by})
    message = gettext_noop("Reset the password of %(member)s")
    record(by, "member.reset_password", message, member=str(member))
    return password_link(member.user)
