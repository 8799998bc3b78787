"""The door through which an API request enters an organization."""

from contextlib import ExitStack
from typing import Any, cast

from django.http import HttpRequest, HttpResponseBase
from rest_framework.request import Request
from rest_framework.views import APIView

from multitext.accounts.models import User
from multitext.errors import NotFoundError
from multitext.organizations.models import Member, Role, Token
from multitext.organizations.permissions import require_role
from multitext.organizations.queries import membership_in, memberships_of
from multitext.organizations.scopes import scope


def memberships_behind(request: Request) -> list[Member]:
    """The memberships that a request may use: a token has one, a signed-in user has all."""
    if isinstance(request.auth, Token):
        return [request.auth.member] if request.auth.member.is_active else []
    return memberships_of(cast(User, request.user))


class OrganizationView(APIView):
    """Runs in the scope of its URL's `org`, as `self.member`, who has `required_role`."""

    required_role: str = Role.COORDINATOR
    member: Member

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self._slug = kwargs.pop("org")
        with ExitStack() as self._scope:
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if isinstance(request.auth, Token):
            self.member = request.auth.member
        else:
            self.member = membership_in(cast(User, request.user), self._slug)
        if self.member.organization.slug != self._slug:
            raise NotFoundError("This token is for another organization.")
        self._scope.enter_context(scope(self.member.organization_id))
        require_role(self.member, self.required_role)
