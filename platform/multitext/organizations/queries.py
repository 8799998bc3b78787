import hashlib

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from multitext.accounts.identities import has_only_an_identity
from multitext.accounts.models import User
from multitext.accounts.queries import find_user
from multitext.errors import NotFoundError
from multitext.languages.codes import parse_code
from multitext.organizations.compiled import compiled
from multitext.organizations.models import (
    Invitation,
    Member,
    Organization,
    Qualification,
    Role,
    Token,
)
from multitext.organizations.permissions import roles_managed_by
from multitext.organizations.scopes import all_organizations, current_organization_id


def organization_named(slug: str) -> Organization:
    if organization := Organization.objects.filter(slug=slug).first():
        return organization
    raise NotFoundError(f"There is no organization named {slug}.")


def organization_in_scope() -> Organization:
    return Organization.objects.get(Q(pk=current_organization_id()))


def members() -> QuerySet[Member]:
    found = Member.objects.select_related("user").prefetch_related("qualifications")
    return found.order_by("user__username")


def find_member(username: str) -> Member | None:
    user = find_user(username)
    return members().filter(user=user).first() if user else None


def member_named(username: str) -> Member:
    if member := find_member(username):
        return member
    raise NotFoundError(f"{username} is not a member of this organization.")


def members_seen_by(caller: Member) -> QuerySet[Member]:
    everyone = members()
    return everyone if caller.has_role(Role.COORDINATOR) else everyone.filter(pk=caller.pk)


def member_seen_by(caller: Member, username: str) -> Member:
    member = member_named(username)
    if not members_seen_by(caller).filter(pk=member.pk).exists():
        raise NotFoundError("Translators see only themselves.")
    return member


def qualification_of(member: Member, language: str) -> Qualification:
    if qualification := member.qualifications.filter(language=parse_code(language)).first():
        return qualification
    raise NotFoundError(f"{member} does not work in {language}.")


def active_members() -> QuerySet[Member]:
    return Member.objects.filter(is_active=True, user__is_active=True)


def owners() -> QuerySet[Member]:
    return active_members().filter(role=Role.OWNER)


def available_qualifications() -> QuerySet[Qualification]:
    """The qualifications of the members who can be counted on to work."""
    return Qualification.objects.filter(
        member__is_active=True, member__is_away=False, member__user__is_active=True
    )


def memberships_of(user: User) -> list[Member]:
    """The user's places in all organizations."""
    with all_organizations():
        return _memberships(user=user.pk)


@compiled
def _memberships(*, user: int) -> QuerySet[Member]:
    found = active_members().filter(user=user).select_related("organization", "user")
    return found.order_by("organization__slug")


def membership_in(user: User, slug: str) -> Member:
    for member in memberships_of(user):
        if member.organization.slug == slug:
            return member
    raise NotFoundError(f"{user} is not a member of {slug}.")


def places_of(user: User) -> list[int]:
    """The ids of the user's organizations, with those that deactivated them and can undo that."""
    with all_organizations():
        return list(Member.objects.filter(user=user).values_list("organization", flat=True))


def must_choose_password(user: User) -> bool:
    """Whether the user needs a new password to join the organization in scope, or a new one.

    Nothing shows who typed the present one: a coordinator may have opened the user's link.
    """
    places = places_of(user)
    is_moving = bool(places) and current_organization_id() not in places
    return is_moving and not user.is_superuser and not has_only_an_identity(user)


def may_create_organizations(user: User) -> bool:
    return user.is_superuser or settings.ANYONE_CREATES_ORGANIZATIONS


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now(), revoked_at=None, places__gt=0)


def invitation_numbered(number: int) -> Invitation:
    if invitation := Invitation.objects.filter(pk=number).first():
        return invitation
    raise NotFoundError(f"There is no invitation {number}.")


def invitation_behind(secret: str) -> Invitation:
    with all_organizations():
        found = open_invitations().filter(digest=digest_of(secret)).select_related("organization")
        if invitation := found.first():
            return invitation
    raise NotFoundError("This invitation is unknown, used, revoked or expired.")


def working_tokens() -> QuerySet[Token]:
    return Token.objects.filter(revoked_at=None).select_related("member__user")


def token_numbered(number: int) -> Token:
    if token := Token.objects.filter(pk=number).first():
        return token
    raise NotFoundError(f"There is no token with the id {number}.")


def tokens_revocable_by(member: Member) -> QuerySet[Token]:
    revocable = Q(member=member) | Q(member__role__in=roles_managed_by(member))
    return working_tokens().filter(revocable)


def digest_of(secret: str) -> str:
    """A secret holds at least 128 random bits, so a fast hash is safe."""
    return hashlib.sha256(secret.encode()).hexdigest()


def find_token(secret: str) -> Token | None:
    with all_organizations():
        return next(iter(_tokens(digest=digest_of(secret))), None)


@compiled
def _tokens(*, digest: str) -> QuerySet[Token]:
    tokens = Token.objects.select_related("member__user", "member__organization")
    return tokens.filter(digest=digest, revoked_at=None)
