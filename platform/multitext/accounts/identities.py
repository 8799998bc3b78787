"""An identity is the OpenID Connect provider's name for a person.

It leads into an account only if that account was made with it, or connected it while signed in.
An email address never does: nobody has verified those of this site's accounts.
"""

import time
from dataclasses import asdict, dataclass, field
from typing import Any

from allauth.account.signals import password_changed, password_reset
from allauth.socialaccount.models import SocialAccount
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from multitext.accounts.models import User
from multitext.errors import RefusalError

PROVEN = "proven_identity"
PROOF_SECONDS = 600


@dataclass(frozen=True)
class Identity:
    issuer: str
    subject: str
    suggestions: dict[str, str]
    """A username, a name and an address, for the form that makes the account."""
    proven_at: float = field(default_factory=time.time)


def hold_identity(request: HttpRequest, identity: Identity) -> None:
    request.session[PROVEN] = asdict(identity)


def held_identity(request: HttpRequest) -> Identity | None:
    """The identity of a visitor who has no account yet. On a shared phone, it must not last."""
    identity = Identity(**request.session[PROVEN]) if PROVEN in request.session else None
    return identity if identity and time.time() - identity.proven_at < PROOF_SECONDS else None


def connect_identity(user: User, identity: Identity) -> None:
    account, _is_new = SocialAccount.objects.get_or_create(
        provider=identity.issuer, uid=identity.subject, defaults={"user": user}
    )
    if account.user != user:
        raise RefusalError(_("You have an account already. Sign in first."))


@receiver([password_changed, password_reset])
def disconnect_identities(user: User, **kwargs: Any) -> None:
    """A new password shuts out whoever knew the old one, and they may have connected their own."""
    SocialAccount.objects.filter(user=user).delete()


def has_only_an_identity(user: User) -> bool:
    return not user.has_usable_password() and SocialAccount.objects.filter(user=user).exists()
