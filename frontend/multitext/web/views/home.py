from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from multitext.accounts.models import User
from multitext.organizations.models import Role
from multitext.organizations.queries import memberships_of
from multitext.web.steps import next_steps


@require_safe
@login_required
def home(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    memberships = memberships_of(user)
    match memberships:
        case [only] if only.role == Role.TRANSLATOR and not user.is_superuser:
            return redirect("workspace:workspace", org=only.organization.slug)
    return render(request, "web/home.html", {"places": next_steps(memberships).items()})
