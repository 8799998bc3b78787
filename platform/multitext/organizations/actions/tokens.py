import secrets

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from multitext.errors import NotFoundError
from multitext.organizations.audit import record
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Member, Token
from multitext.organizations.permissions import OPERATOR, Actor, require_self_or_power_over
from multitext.organizations.queries import digest_of


@transaction.atomic
def create_token(by: Actor, member: Member, *, name: str = "") -> tuple[Token, str]:
    """Return a new token and its secret, which cannot be read again."""
    if by not in (OPERATOR, member):
        raise NotFoundError("Nobody may take a token in another member's name.")
    secret = f"mt_{secrets.token_hex(24)}"
    token = Token(member=member, prefix=secret[:11], digest=digest_of(secret))
    save_changes(token, {"name": name})
    message = gettext_noop("Created the API token %(token)s of %(member)s")
    record(by, "token.create", message, token=str(token), member=str(member))
    return token, secret


@transaction.atomic
def revoke_token(by: Actor, token: Token) -> None:
    require_self_or_power_over(by, token.member)
    if token.revoked_at is None:
        save_changes(token, {"revoked_at": timezone.now()})
        message = gettext_noop("Revoked the API token %(token)s of %(member)s")
        record(by, "token.revoke", message, token=str(token), member=str(token.member))
