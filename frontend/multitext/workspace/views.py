from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from multitext.organizations.access import member_required
from multitext.organizations.models import Member
from multitext.text.typed import MAX_LENGTH
from multitext.workflows.sync.messages import MAX_ACTIONS
from multitext.workspace.key import account_of
from multitext.workspace.release import VERSION_HEADER, current_release
from multitext.workspace.wording import DOOR_WORDING, WORDING


@require_safe
@never_cache
@ensure_csrf_cookie
def workspace(request: HttpRequest, org: str) -> HttpResponseBase:
    """A device adds `?account=` to the page that it has open, and anyone may sign in from there."""
    try:
        return _member_page(request, org=org)
    except Http404:
        if "account" in request.GET:
            return redirect("web:home")
        raise


@member_required()
def _member_page(request: HttpRequest, member: Member) -> HttpResponse:
    """The page holds no work: its scripts read that from the device, and fill it by sync."""
    org = member.organization.slug
    config = {
        "user": member.user_id,
        "account": account_of(member.user),
        "name": member.user.get_full_name(),
        # A new site at the same address uses the same ids again, but not at the same instant.
        "database": f"multitext/{member.pk}/{member.created_at.timestamp():.0f}",
        "apiRoot": reverse("api:organization", kwargs={"org": org}),
        "socketPath": f"/ws/orgs/{org}/",
        "door": reverse("workspace:door"),
        "worker": reverse("workspace:worker"),
        "csrfCookie": settings.CSRF_COOKIE_NAME,
        "maxActions": MAX_ACTIONS,
        "maxLength": MAX_LENGTH,
    }
    context = {"member": member, "config": config, "wording": WORDING}
    response = _render_for_device(request, "workspace/workspace.html", context)
    response["X-Multitext-Account"] = account_of(member.user)
    return response


@require_safe
@never_cache
def door(request: HttpRequest) -> HttpResponse:
    """Where the installed app starts. All who share a device see it, so it names nobody."""
    context = {"user": None, "wording": DOOR_WORDING}
    return _render_for_device(request, "workspace/door.html", context)


def _render_for_device(
    request: HttpRequest, template: str, context: dict[str, Any]
) -> HttpResponse:
    """Render a page that the service worker may store."""
    if "X-Multitext-Copy" in request.headers:
        context = {**context, "messages": ()}  # a stored page would repeat them for ever
    response = render(request, template, context)
    response[VERSION_HEADER] = current_release().version
    return response
