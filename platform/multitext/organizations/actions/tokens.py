import secrets

from django.db import transaction
from django.utils import timezone

from multitext.errors import NotFoundError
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
    return token, secret


@transaction.atomic
def revoke_token(by: Actor, token: Token) -> None:
    require_self_or_power_over(by, token.member)
    save_changes(token, {"revoked_at": token.revoked_at or timezone.now()})
