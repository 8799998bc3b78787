from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from multitext.organizations.access import member_required
from multitext.organizations.models import Member, Role
from multitext.web.forms.flags import AnswerForm
from multitext.web.views.shortcuts import page_of
from multitext.workflows.actions.comments import settle_flag
from multitext.workflows.comments import cases_of, flags_seen_by

PAGE_SIZE = 20


@require_safe
@member_required()
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    """The flags that the member raised or may settle, the open ones first."""
    page = page_of(request, flags_seen_by(member), PAGE_SIZE)
    context = {"member": member, "page": page, "cases": cases_of(member, list(page))}
    context["is_coordinator"] = member.has_role(Role.COORDINATOR)
    return render(request, "web/flags.html", context)


@require_POST
@member_required()
def settle(request: HttpRequest, member: Member, flag: int) -> HttpResponse:
    form = AnswerForm(request.POST)
    if form.is_valid():
        settle_flag(member, flag, form.cleaned_data["answer"])
    for error in form.errors.get("answer", []):
        messages.error(request, str(error))
    return redirect("web:flags", member.organization.slug)
