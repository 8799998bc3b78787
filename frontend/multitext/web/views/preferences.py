from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import set_language

from multitext.accounts.actions import choose_language
from multitext.accounts.models import User
from multitext.datasets.models import Column
from multitext.datasets.queries import visible_columns
from multitext.organizations.access import member_required
from multitext.organizations.actions.members import qualify
from multitext.organizations.models import Member
from multitext.organizations.queries import memberships_of
from multitext.organizations.scopes import scope
from multitext.web.forms.sources import SourcesForm


@require_safe
@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    memberships = memberships_of(cast(User, request.user))
    context = {
        "member": memberships[0] if len(memberships) == 1 else None,
        "source_forms": [form for member in memberships for form in _source_forms(member)],
    }
    return render(request, "web/preferences.html", context)


@require_POST
def language(request: HttpRequest) -> HttpResponse:
    """The account keeps the choice for other devices, and a cookie for the sign-in page."""
    code = request.POST.get("language", "")
    if code not in dict(settings.LANGUAGES):
        raise BadRequest
    if request.user.is_authenticated:
        choose_language(request.user, code)
    return set_language(request)


@require_POST
@member_required()
def sources(request: HttpRequest, member: Member) -> HttpResponse:
    qualifications = {each.language: each for each in member.qualifications.all()}
    qualification = qualifications.get(request.POST.get("target", ""))
    form = qualification and SourcesForm(qualification, _dataset_languages(), request.POST)
    if form and form.is_valid():
        qualify(member, member, form.qualification.language, sources=form.cleaned_data["sources"])
        messages.success(request, _("Your source languages are saved."))
    else:
        messages.error(request, _("The languages have changed. Choose again."))
    return redirect("web:preferences")


def _source_forms(member: Member) -> list[SourcesForm]:
    with scope(member.organization_id):
        languages = _dataset_languages()
        return [SourcesForm(each, languages) for each in member.qualifications.order_by("language")]


def _dataset_languages() -> dict[str, bool]:
    """Each with whether people wrote it, in any dataset."""
    columns = visible_columns().filter(dataset__is_visible=True)
    found = set(columns.values_list("language", "origin"))
    return {code: (code, Column.Origin.IMPORTED) in found for code, _origin in found}
