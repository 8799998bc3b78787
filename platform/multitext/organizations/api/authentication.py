from typing import Any

from rest_framework import authentication, exceptions
from rest_framework.request import Request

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


class SessionAuthentication(authentication.SessionAuthentication):
    """A page says in `X-Multitext-User` for whom it was opened.

    On a shared phone, someone else may have signed in since, and must not send that page's work.
    """

    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        found = super().authenticate(request)
        expected = request.headers.get("X-Multitext-User")
        if found and expected and expected != str(found[0].pk):
            raise exceptions.AuthenticationFailed("Another user has signed in on this browser.")
        return found
