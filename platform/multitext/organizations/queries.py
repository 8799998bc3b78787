import hashlib

from django.db.models import QuerySet

from multitext.accounts.models import User
from multitext.accounts.queries import find_user
from multitext.errors import NotFoundError
from multitext.organizations.models import Member, Organization, Qualification, Role, Token
from multitext.organizations.scopes import all_organizations


def organization_named(slug: str) -> Organization:
    if organization := Organization.objects.filter(slug=slug).first():
        return organization
    raise NotFoundError(f"There is no organization named {slug}.")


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
        found = active_members().filter(user=user).select_related("organization", "user")
        return list(found.order_by("organization__slug"))


def membership_in(user: User, slug: str) -> Member:
    for member in memberships_of(user):
        if member.organization.slug == slug:
            return member
    raise NotFoundError(f"{user} is not a member of {slug}.")


def digest_of(secret: str) -> str:
    """A token holds 192 random bits, so a fast hash is safe."""
    return hashlib.sha256(secret.encode()).hexdigest()


def find_token(secret: str) -> Token | None:
    with all_organizations():
        tokens = Token.objects.select_related("member__user", "member__organization")
        return next(iter(tokens.filter(digest=digest_of(secret), revoked_at=None)), None)
