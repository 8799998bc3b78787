from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from multitext.accounts.models import User
from multitext.organizations.models import Role
from multitext.organizations.queries import may_create_organizations, memberships_of
from multitext.web.steps import next_steps


@require_safe
@login_required
def home(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    memberships = memberships_of(user)
    match memberships:
        case [only] if only.role == Role.TRANSLATOR and not user.is_superuser:
            return redirect("workspace:workspace", org=only.organization.slug)
    context = {
        "places": [(member, next_steps(member)) for member in memberships],
        "may_create": may_create_organizations(user),
    }
    return render(request, "web/home.html", context)
