"""Signing in through an OpenID Connect provider. Only a site that has one imports this."""

from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount import views as social
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.helpers import render_authentication_error
from allauth.socialaccount.providers.openid_connect import views as protocol
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from requests import RequestException


@never_cache
@require_POST
def start(request: HttpRequest, provider_id: str) -> HttpResponse:
    """Go on by a page: the policy lets no form lead to another host, not even by a redirect."""
    provider = get_adapter().get_provider(request, provider_id)
    process = request.POST.get("process")
    data = {"joins": process == "join", "stays": "remember" in request.POST}
    try:
        onward: HttpResponse = provider.redirect(
            request,
            "connect" if process == "connect" else "login",
            get_next_redirect_url(request),
            data,
        )
    except (RequestException, KeyError) as error:  # it is out of reach, or is no provider
        return render_authentication_error(request, provider, exception=error)  # type: ignore[no-any-return]
    if "Location" not in onward:
        return onward
    page = render(request, "socialaccount/leaving.html", {"address": onward["Location"]})
    page["Refresh"] = f"0; url={onward['Location']}"
    return page


@never_cache
def callback(request: HttpRequest, provider_id: str) -> Any:
    try:
        return protocol.callback(request, provider_id)
    except RequestException as error:
        provider = get_adapter().get_provider(request, provider_id)
        return render_authentication_error(request, provider, exception=error)


# Identities are stored under their issuer, so another provider's cannot pass for them.
issuer = {"provider_id": settings.OIDC_ISSUER}
urlpatterns = [
    path("oidc/", start, issuer, name="openid_connect_login"),
    path("oidc/callback/", callback, issuer, name="openid_connect_callback"),
    path("oidc/cancelled/", social.login_cancelled, name="socialaccount_login_cancelled"),
    path("connections/", social.connections, name="socialaccount_connections"),
]
