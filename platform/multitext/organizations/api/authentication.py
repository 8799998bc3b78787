from typing import Any

from rest_framework import authentication, exceptions

from multitext.accounts.models import User
from multitext.organizations.models import Token
from multitext.organizations.queries import find_token


class TokenAuthentication(authentication.TokenAuthentication):
    """`Authorization: Token SECRET`. A token acts as one member of one organization."""

    def authenticate_credentials(self, key: Any) -> tuple[User, Token]:
        token = find_token(key)
        if token is None or not token.member.user.is_active:
            raise exceptions.AuthenticationFailed("This token is unknown or was revoked.")
        return token.member.user, token
