import logging
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.http import HttpRequest
from django.shortcuts import redirect

from multitext.accounts.identities import Identity, hold_identity

logger = logging.getLogger(__name__)


class SocialAccountAdapter(DefaultSocialAccountAdapter):
    """Sign-up stays closed, as the account adapter says."""

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Send a newcomer back to their invitation, whose page decides whether they may join."""
        invitation = sociallogin.get_redirect_url(request)
        if sociallogin.state["data"]["joins"] and invitation and not sociallogin.is_existing:
            claims = sociallogin.account.get_provider_account().get_user_data()
            verified = [each.email for each in sociallogin.email_addresses if each.verified]
            suggestions = {
                "username": claims.get("preferred_username", ""),
                "name": claims.get("name", ""),
                "email": next(iter(verified), ""),
            }
            account = sociallogin.account
            hold_identity(request, Identity(account.provider, account.uid, suggestions))
            raise ImmediateHttpResponse(redirect(invitation))

    def on_authentication_error(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        if error := kwargs.get("exception"):
            logger.warning("The OpenID Connect provider failed.", exc_info=error)
