from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from multitext.accounts.models import User
from multitext.archives.actions import start_archive
from multitext.organizations.access import member_required
from multitext.organizations.actions.joining import Applicant
from multitext.organizations.actions.organizations import change_organization, found_organization
from multitext.organizations.models import Member, Role
from multitext.organizations.queries import may_create_organizations
from multitext.web.forms.joining import applicant_form
from multitext.web.forms.organizations import NewOrganizationForm, SettingsForm
from multitext.web.views.jobs import follow
from multitext.web.views.joining import enter
from multitext.web.views.shortcuts import posted, telling_refusals


@login_required
@sensitive_post_parameters()
def create(request: HttpRequest) -> HttpResponse:
    if not may_create_organizations(cast(User, request.user)):
        raise Http404
    form = NewOrganizationForm(posted(request))
    account_form = applicant_form(request)

    def found(founder: Applicant) -> Member:
        return found_organization(founder, **form.cleaned_data)

    if form.is_valid() and (answer := enter(request, account_form, found)):
        return answer
    context = {"form": form, "account_form": account_form}
    return render(request, "web/people/new_organization.html", context)


@member_required(Role.OWNER)
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    organization = member.organization
    present = {name: getattr(organization, name) for name in SettingsForm.base_fields}
    form = SettingsForm(posted(request), initial=present)
    if form.is_valid():
        change_organization(member, organization, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("web:settings", organization.slug)
    return render(request, "web/people/settings.html", {"member": member, "form": form})


@require_POST
@member_required(Role.OWNER)
def archive(request: HttpRequest, member: Member) -> HttpResponse:
    page = reverse("web:settings", args=[member.organization.slug])
    with telling_refusals(request):
        return follow(member, start_archive(member, page=page))
    return redirect(page)
