from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from multitext.organizations.access import member_required
from multitext.organizations.models import Member, Role
from multitext.outside import actions, queries
from multitext.web.views.shortcuts import coordinators


@require_safe
@coordinators
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "member": member,
        "grants": queries.grants(),
        "is_owner": member.has_role(Role.OWNER),
    }
    return render(request, "web/outside.html", context)


@require_POST
@member_required(Role.OWNER)
def turn(request: HttpRequest, member: Member, endpoint: str) -> HttpResponse:
    actions.turn(member, queries.grant_named(endpoint), is_on="on" in request.POST)
    return redirect("web:outside", member.organization.slug)
