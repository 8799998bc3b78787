"""Who must show a code from an authenticator app, and the gate that holds them to it.

allauth asks for the code at each sign-in of a user who has an app. The gate covers the rest: those
who must have one and do not yet, and sessions that were opened before the rule.
"""

from collections.abc import Callable
from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from allauth.mfa.signals import authenticator_added, authenticator_used
from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed, ValidationError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from multitext.accounts import cipher
from multitext.accounts.queries import has_second_factor

PURPOSE = "authenticators"
SHOWN = "showed_second_factor"
OPEN_PATHS = (
    "/accounts/2fa/authenticate/",
    "/accounts/2fa/reauthenticate/",
    "/accounts/2fa/totp/activate/",
    "/accounts/login/",
    "/accounts/logout/",
    "/accounts/oidc/",
    "/accounts/password/reset/",
    "/accounts/reauthenticate/",
)

Handler = Callable[[HttpRequest], HttpResponseBase]


def needs_second_factor(user: Any) -> bool:
    everyone = settings.TWO_FACTOR == "everyone" and user.is_authenticated
    return bool(everyone or (settings.TWO_FACTOR == "operators" and user.is_superuser))


class TwoFactorAdapter(DefaultMFAAdapter):
    def can_delete_authenticator(self, authenticator: Authenticator) -> bool:
        return not needs_second_factor(authenticator.user)

    def encrypt(self, text: str) -> str:
        return cipher.encrypt(text, purpose=PURPOSE)

    def decrypt(self, encrypted_text: str) -> str:
        """allauth calls this while it checks a code, so the error shows in that form."""
        try:
            return cipher.decrypt(encrypted_text, purpose=PURPOSE)
        except cipher.UnreadableError:
            raise ValidationError(
                _("Your code cannot be checked. Ask the site’s operator to reset your app.")
            ) from None


@receiver([authenticator_added, authenticator_used])
def note_second_factor(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    request.session[SHOWN] = user.pk


def require_second_factor(get_response: Handler) -> Handler:
    if settings.TWO_FACTOR not in ("operators", "everyone"):
        raise MiddlewareNotUsed

    def gate(request: HttpRequest) -> HttpResponseBase:
        user: Any = request.user
        if (
            not needs_second_factor(user)
            or request.session.get(SHOWN) == user.pk
            or request.path.startswith(OPEN_PATHS)
        ):
            return get_response(request)
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": "Sign in with your second factor."}, status=401)
        if has_second_factor(user):
            return redirect(reverse("mfa_reauthenticate", query={"next": request.get_full_path()}))
        return redirect("mfa_activate_totp")

    return gate
