import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest

from multitext.accounts.actions import choose_language
from multitext.accounts.queries import find_user, has_second_factor

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """Accounts are made by coordinators and operators."""
        return False

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """A name is the same in any case, and in whatever order a keyboard puts its marks."""
        if user := find_user(credentials.get("username", "")):
            credentials["username"] = user.username
        return super().authenticate(request, **credentials)

    def get_login_stages(self) -> list[str]:
        stages: list[str] = super().get_login_stages()
        return [each for each in stages if settings.TWO_FACTOR != "off" or ".mfa." not in each]

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """Someone who signs in through a provider has nothing to show for their first app."""
        if app == "allauth.mfa" and not self.get_reauthentication_methods(self.request.user):
            return False
        return super().is_reauthentication_required(app=app, **kwargs)

    def pre_login(self, request: HttpRequest, user: Any, **kwargs: Any) -> Any:
        """allauth asks no code of a browser that is signed in, as a locked workspace's is."""
        if request.user.is_authenticated and has_second_factor(user):
            logout(request)
        return super().pre_login(request, user, **kwargs)

    def post_login(self, request: HttpRequest, user: Any, **kwargs: Any) -> Any:
        """The box "Stay signed in" counts for the provider's sign-in too."""
        social = (kwargs["signal_kwargs"] or {}).get("sociallogin")
        if social and not social.state["data"]["stays"]:
            request.session.set_expiry(0)
        return super().post_login(request, user, **kwargs)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """The page stays the same if the mail server fails, or it would tell who has an account."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            logger.exception("An email was not sent.")

    def login(self, request: HttpRequest, user: Any) -> None:
        """A language picked before signing in becomes the account's, unless it has one."""
        super().login(request, user)
        picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        if not user.language and picked in dict(settings.LANGUAGES):
            choose_language(user, picked)
