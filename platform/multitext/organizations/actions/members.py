from collections.abc import Mapping
from typing import TypedDict, Unpack

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.accounts.actions import create_user, void_password_links
from multitext.accounts.queries import find_user
from multitext.errors import RefusalError
from multitext.languages.codes import parse_code
from multitext.languages.wording import worded
from multitext.organizations import queries
from multitext.organizations.audit import record
from multitext.organizations.changes import differences, save_changes
from multitext.organizations.locks import lock_organization
from multitext.organizations.models import Member, Qualification, Role
from multitext.organizations.permissions import (
    OPERATOR,
    Actor,
    member_behind,
    require_power_over,
    require_self_or_power_over,
)
from multitext.organizations.signals import team_changed, volunteering_will_change

SWITCHES = {
    ("is_active", False): ("deactivate", gettext_noop("Deactivated %(member)s")),
    ("is_active", True): ("reactivate", gettext_noop("Reactivated %(member)s")),
    ("is_away", True): ("away", gettext_noop("Marked %(member)s as away")),
    ("is_away", False): ("back", gettext_noop("Marked %(member)s as back")),
    ("is_volunteer", True): ("volunteer", gettext_noop("Made %(member)s a volunteer")),
    ("is_volunteer", False): ("volunteer", gettext_noop("Made %(member)s a full member")),
}
VALUES = {
    "role": gettext_noop("Set the role of %(member)s to %(value)s"),
    "translation_limit": gettext_noop("Let %(member)s hold %(value)s translations"),
    "review_limit": gettext_noop("Let %(member)s hold %(value)s reviews"),
}
"""What the audit log says of each change to a member."""


class MemberSettings(TypedDict, total=False):
    role: str
    is_active: bool
    is_away: bool
    is_volunteer: bool
    translation_limit: int
    review_limit: int


class QualificationSettings(TypedDict, total=False):
    translates: bool
    verifier_level: int
    sources: list[str]


@transaction.atomic
def add_member(
    by: Actor, username: str, *, role: str = Role.TRANSLATOR, name: str = "", email: str = ""
) -> Member:
    """Add a member, with a new account if need be.

    Only the operator may add an account that exists: no organization gains power over one.
    """
    require_power_over(by, role)
    user = find_user(username)
    if user and by is not OPERATOR:
        raise RefusalError(
            worded("The username {username} is taken. Choose another.", username=username)
        )
    if user and Member.objects.filter(user=user).exists():
        raise RefusalError(worded("{username} is already a member.", username=username))
    if user and (name not in ("", user.name) or email.lower() not in ("", user.email)):
        raise RefusalError(
            worded("{user} has an account. Leave out the name and email to add them.", user=user)
        )
    if user:
        void_password_links(user)
    member = Member(user=user or create_user(username, name=name, email=email))
    save_changes(member, {"role": role, "password_link_by": member_behind(by)})
    message = gettext_noop("Added %(member)s as %(role)s")
    record(by, "member.add", message, member=str(member), role=role)
    return member


@transaction.atomic
def change_member(by: Actor, member: Member, **changes: Unpack[MemberSettings]) -> None:
    """Change a member's settings. Members may mark themselves away."""
    lock_member(member)
    if changes.keys() <= {"is_away"}:
        require_self_or_power_over(by, member)
    else:
        require_power_over(by, member.role)
        require_power_over(by, changes.get("role", member.role))
    changed, old_role = differences(member, changes), member.role
    if "role" in changed:
        void_password_links(member.user)
    if "is_volunteer" in changed:
        volunteering_will_change.send(Member)
    may_step_down = "role" in changed or "is_active" in changed
    if was_owner := may_step_down and queries.owners().filter(pk=member.pk).exists():
        lock_organization()  # or two owners could step down at once, each counting on the other
    save_changes(member, changes)
    if was_owner and by is not OPERATOR and not queries.owners().exists():
        raise RefusalError(_("An organization needs an owner. Appoint another one first."))
    for name, value in changed.items():
        verb, message = (name, VALUES[name]) if name in VALUES else SWITCHES[name, bool(value)]
        record(by, f"member.{verb}", message, member=str(member), value=value)
    if not (member.is_active and member.has_role(old_role)):
        withdraw_links_of(member)
    team_changed.send(Member)


@transaction.atomic
def qualify(
    by: Actor, member: Member, language: str, **changes: Unpack[QualificationSettings]
) -> Qualification:
    """Say what a member does in a target language. Members may choose their own sources."""
    lock_member(member)
    language = parse_code(language)
    qualification = member.qualifications.filter(language=language).first()
    if qualification and changes.keys() <= {"sources"}:
        require_self_or_power_over(by, member)
    else:
        _require_staffing_power(by, member)
    qualification = qualification or Qualification(member=member, language=language)
    is_news = qualification.pk is None or differences(qualification, changes)
    save_changes(qualification, changes)
    if is_news:
        message = gettext_noop("Set %(member)s to level %(verifier_level)s in %(language)s")
        record(by, "member.qualify", message, member=str(member), **qualification.skills)
    team_changed.send(Qualification)
    return qualification


@transaction.atomic
def disqualify(by: Actor, qualification: Qualification) -> None:
    """Take a member off a target language."""
    lock_member(qualification.member)
    _require_staffing_power(by, qualification.member)
    qualification.delete()
    message = gettext_noop("Took %(member)s off %(language)s")
    record(
        by,
        "member.disqualify",
        message,
        member=str(qualification.member),
        language=qualification.language,
    )
    team_changed.send(Qualification)


@transaction.atomic
def set_qualifications(
    by: Actor, member: Member, wanted: Mapping[str, QualificationSettings]
) -> None:
    """Qualify a member in these languages, and in no other."""
    kept = [qualify(by, member, language, **skills).pk for language, skills in wanted.items()]
    for dropped in member.qualifications.exclude(pk__in=kept):
        disqualify(by, dropped)


def withdraw_links_of(member: Member) -> None:
    """The links that a member made must not outlast the power with which they made them."""
    queries.open_invitations().filter(invited_by=member).update(revoked_at=timezone.now())
    for other in Member.objects.filter(password_link_by=member).select_related("user"):
        void_password_links(other.user)


def lock_member(member: Member) -> None:
    """Wait for the member's sync, if one is under way, and read their present state."""
    member.refresh_from_db(from_queryset=Member.objects.select_for_update(no_key=True))


def _require_staffing_power(by: Actor, member: Member) -> None:
    """Coordinators also translate, and set their own languages."""
    require_power_over(by, Role.TRANSLATOR if by == member else member.role)
