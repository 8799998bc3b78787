"""The pages on which someone who may not be signed in enters an organization."""

from collections.abc import Callable

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from multitext.errors import NotFoundError
from multitext.organizations.actions.invitations import accept_invitation
from multitext.organizations.actions.joining import Applicant
from multitext.organizations.models import Member
from multitext.organizations.queries import invitation_behind
from multitext.organizations.refusals import refusals_shown_in
from multitext.organizations.scopes import scope
from multitext.web.forms.joining import ConsentForm, NewcomerForm, OwnPasswordForm, applicant_form


@never_cache
@sensitive_post_parameters()
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        found = invitation_behind(secret)
        with scope(found.organization_id):
            form = applicant_form(request, found.email)
            answer = enter(request, form, lambda applicant: accept_invitation(applicant, found))
    except NotFoundError:
        return dead_link(request)
    context = {"form": form, "organization": found.organization, "invitation": found}
    return answer or render(request, "web/people/join.html", context)


def enter(
    request: HttpRequest, form: NewcomerForm | ConsentForm, admit: Callable[[Applicant], Member]
) -> HttpResponse | None:
    """Admit whoever filled the form in, and sign them in. Without an answer, show the form."""
    if not form.is_valid():
        return None
    if refused := _too_many_tries(request, form):
        return refused
    with refusals_shown_in(form):
        user = admit(form.applicant()).user
        if request.user.is_authenticated:
            update_session_auth_hash(request, user)
        else:
            get_adapter(request).login(request, user)
        return redirect("web:home")
    return None


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "web/people/dead_link.html", status=404)


def _too_many_tries(request: HttpRequest, form: object) -> HttpResponse | None:
    """A classroom shares an address and a link. The tight limit is on guessing one's password."""
    if isinstance(form, OwnPasswordForm):
        return ratelimit.consume_or_429(request, action="change_password", user=form.user)
    return ratelimit.consume_or_429(request, action="join", key=request.path)
