from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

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
