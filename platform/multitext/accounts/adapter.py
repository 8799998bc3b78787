from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from multitext.accounts.actions import choose_language
from multitext.accounts.models import User


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """Accounts are made by coordinators and operators."""
        return False

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Keyboards put a letter's marks in different orders, and all spell the same name."""
        if "username" in credentials:
            credentials["username"] = User.normalize_username(credentials["username"])
        return super().authenticate(request, **credentials)

    def login(self, request: HttpRequest, user: Any) -> None:
        """A language picked before signing in becomes the account's, unless it has one."""
        super().login(request, user)
        picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        if not user.language and picked in dict(settings.LANGUAGES):
            choose_language(user, picked)
