"""What the operator does to an account. Each of its organizations sees that in its audit log."""

from django.db import transaction
from django.utils.translation import gettext_noop

from multitext.accounts import actions as accounts
from multitext.accounts.links import password_link
from multitext.accounts.models import User
from multitext.organizations.actions.members import SWITCHES, lock_member, withdraw_links_of
from multitext.organizations.audit import record
from multitext.organizations.changes import differences, save_changes
from multitext.organizations.models import Member
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import all_organizations, scope
from multitext.organizations.signals import team_changed


@transaction.atomic
def set_account_active(user: User, *, is_active: bool) -> None:
    """Close or reopen an account in all its organizations."""
    if user.is_active == is_active:
        return
    if not is_active:
        accounts.require_another_operator(user)
    save_changes(user, {"is_active": is_active})
    for member in _members_of(user):
        with scope(member.organization_id):
            lock_member(member)
            if not is_active:
                withdraw_links_of(member)
            team_changed.send(Member)
    _record(user, *SWITCHES["is_active", is_active])


@transaction.atomic
def describe_account(user: User, **changes: str) -> None:
    """Change its `name` or its `email`, which can reset the password."""
    if differences(user, changes):
        accounts.describe_user(user, **{"name": user.name, "email": user.email, **changes})
        _record(user, "describe", gettext_noop("Changed the name or email of %(member)s"))


@transaction.atomic
def set_account_password(user: User, password: str) -> None:
    accounts.set_password(user, password)
    _record(user, "password", gettext_noop("Reset the password of %(member)s"))


@transaction.atomic
def issue_password_link(user: User) -> str:
    _record(user, "password_link", gettext_noop("Made a password link for %(member)s"))
    return password_link(user)


@transaction.atomic
def remove_second_factor(user: User) -> None:
    accounts.reset_second_factor(user)
    _record(user, "second_factor", gettext_noop("Reset the two-factor sign-in of %(member)s"))


def _members_of(user: User) -> list[Member]:
    with all_organizations():
        return list(Member.objects.filter(user=user))


def _record(user: User, verb: str, message: str) -> None:
    for member in _members_of(user):
        with scope(member.organization_id):
            record(OPERATOR, f"account.{verb}", message, member=user.username)
