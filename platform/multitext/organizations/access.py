"""The door through which a page enters an organization."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponseBase

from multitext.errors import NotFoundError
from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import require_role
from multitext.organizations.queries import membership_in
from multitext.organizations.scopes import scope

MemberView = Callable[Concatenate[HttpRequest, Member, ...], HttpResponseBase]
View = Callable[..., HttpResponseBase]


def member_required(role: str = Role.TRANSLATOR) -> Callable[[MemberView], View]:
    """Run a view in the scope of its URL's `org`, and give it the user's membership there."""

    def decorate(view: MemberView) -> View:
        @wraps(view)
        def enter(request: HttpRequest, org: str, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            try:
                member = membership_in(request.user, org)
                with scope(member.organization_id):
                    require_role(member, role)
                    return view(request, member, **kwargs)
            except NotFoundError as error:
                raise Http404 from error

        return enter

    return decorate
