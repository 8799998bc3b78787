"""The cookie that says whose workspace is open in a browser. It ends when the browser closes.

A password sets it here and a PIN sets it on the device, in `access/key.js`. A second cookie lasts
as long as a sign-in that its user chose to keep. The server reads neither.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase

from multitext.accounts.models import User

COOKIE = "multitext_key"
STAYS = "multitext_stays"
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
        if NOTE in request.META:
            account, session = request.META[NOTE], request.session
            stays = not session.get_expire_at_browser_close()
            _set(response, COOKIE, account, None)
            _set(response, STAYS, account if stays else "", session.get_expiry_age())
        return response

    return hand_over


def _set(response: HttpResponseBase, name: str, account: str, max_age: int | None) -> None:
    if account:
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(name, account, max_age, secure=secure, samesite="Lax")
    else:
        response.delete_cookie(name, samesite="Lax")
