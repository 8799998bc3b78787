from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from multitext.organizations.access import member_required
from multitext.organizations.models import Member
from multitext.text.typed import MAX_LENGTH
from multitext.workflows.sync.messages import MAX_ACTIONS
from multitext.workspace.wording import WORDING


@require_safe
@never_cache
@ensure_csrf_cookie
@member_required()
def workspace(request: HttpRequest, member: Member) -> HttpResponse:
    """The page holds no work: its scripts read that from the device, and fill it by sync."""
    org = member.organization.slug
    config = {
        "user": member.user_id,
        # A new site at the same address uses the same ids again, but not at the same instant.
        "database": f"multitext/{member.pk}/{member.created_at.timestamp():.0f}",
        "apiRoot": reverse("api:organization", kwargs={"org": org}),
        "socketPath": f"/ws/orgs/{org}/",
        "csrfCookie": settings.CSRF_COOKIE_NAME,
        "maxActions": MAX_ACTIONS,
        "maxLength": MAX_LENGTH,
    }
    context = {"member": member, "config": config, "wording": WORDING}
    return render(request, "workspace/workspace.html", context)
