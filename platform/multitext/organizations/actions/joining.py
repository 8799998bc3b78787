"""How people enter an organization of their own will.

An `Applicant` is made before the transaction, because hashing a password takes long enough for a
classroom to stop everyone else on SQLite.
"""

from dataclasses import dataclass

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from multitext.accounts.actions import create_user, describe_user, lock_user
from multitext.accounts.identities import Identity, connect_identity, disconnect_identities
from multitext.accounts.models import User
from multitext.errors import RefusalError
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Member
from multitext.organizations.queries import must_choose_password


@dataclass(frozen=True)
class Applicant:
    user: User
    """Not yet stored, if it is a newcomer's."""
    chosen_hash: str = ""
    keeps_email: bool = True
    identity: Identity | None = None
    """With which a newcomer will sign in, in place of a password."""


def newcomer(username: str, password: str, *, name: str = "", email: str = "") -> Applicant:
    user = User(username=username, name=name, email=email)
    return Applicant(user, _hash(password, user))


def with_new_password(
    user: User, old_password: str, password: str, *, keeps_email: bool = False
) -> Applicant:
    """A user who takes their account out of the hands of the organization that they are in."""
    if not user.check_password(old_password):
        raise ValidationError({"old_password": _("This is not your current password.")})
    if password == old_password:
        raise ValidationError(
            {"password": _("Choose a password that differs from the current one.")}
        )
    return Applicant(user, _hash(password, user), keeps_email)


@transaction.atomic
def admit(applicant: Applicant, **settings: object) -> Member:
    """Make a member of someone whose right to join the caller has checked."""
    user = applicant.user
    if user.pk is None:
        user = create_user(user.username, name=user.name, email=user.email)
    else:
        _check_existing(applicant)
    if applicant.chosen_hash:
        user.password = applicant.chosen_hash
        user.save(update_fields=["password"])
        disconnect_identities(user)
    if applicant.identity:
        connect_identity(user, applicant.identity)
    if not applicant.keeps_email:
        describe_user(user, name=user.name, email="")
    member = Member(user=user)
    save_changes(member, settings)
    return member


def _check_existing(applicant: Applicant) -> None:
    user, proven = applicant.user, applicant.user.password
    lock_user(user)
    if Member.objects.filter(user=user).exists():
        raise RefusalError(_("You are already a member. Ask your coordinator for any change."))
    if user.password != proven:
        raise RefusalError(_("Your password has just changed. Sign in again."))
    if must_choose_password(user) and not applicant.chosen_hash:
        raise RefusalError(_("Choose a new password before you join another organization."))


def _hash(password: str, user: User) -> str:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise ValidationError({"password": error}) from error
    return make_password(password)
