"""The cookie that says whose workspace is open in a browser. It ends when the browser closes.

A password sets it here and a PIN sets it on the device, in `access/key.js`. It gives no access to
the server, which never reads it.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase

from multitext.accounts.models import User

COOKIE = "multitext_key"
NOTE = "multitext.key"

Handler = Callable[[HttpRequest], HttpResponseBase]


def account_of(user: User) -> str:
    """A new site at the same address uses the same ids again, but not at the same instant."""
    return f"{user.pk}-{user.date_joined.timestamp():.0f}"


@receiver(user_logged_in)
def note_sign_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    request.META[NOTE] = account_of(user)


@receiver(user_logged_out)
def note_sign_out(request: HttpRequest, **kwargs: Any) -> None:
    request.META[NOTE] = ""


def key_middleware(get_response: Handler) -> Handler:
    def hand_over(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if account := request.META.get(NOTE):
            response.set_cookie(
                COOKIE, account, secure=settings.SESSION_COOKIE_SECURE, samesite="Lax"
            )
        elif NOTE in request.META:
            response.delete_cookie(COOKIE, samesite="Lax")
        return response

    return hand_over
