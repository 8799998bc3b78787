from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from multitext.organizations.access import member_required
from multitext.organizations.actions.tokens import create_token, revoke_token
from multitext.organizations.models import Member, Token
from multitext.organizations.queries import tokens_revocable_by
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.team import TokenForm
from multitext.web.views.shortcuts import posted


@never_cache
@member_required()
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    form, secret = TokenForm(posted(request)), ""
    if form.is_valid():
        with refusals_shown_in(form):
            _, secret = create_token(member, member, **form.cleaned_data)
    tokens = tokens_revocable_by(member).order_by("-pk")
    context = {"member": member, "form": form, "secret": secret, "tokens": tokens}
    return render(request, "web/people/tokens.html", context)


@require_POST
@member_required()
def revoke(request: HttpRequest, member: Member, token: int) -> HttpResponse:
    revoke_token(member, get_object_or_404(Token, pk=token))
    return redirect("web:tokens", member.organization.slug)
