from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from multitext.organizations.access import member_required
from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.releases import queries
from multitext.releases.actions import choose_credit, start_release
from multitext.web.forms.releases import CreditForm, ReleaseForm
from multitext.web.views.jobs import follow
from multitext.web.views.shortcuts import coordinators, form_page, posted
from multitext.workflows.queries import project_named


@require_safe
@coordinators
def overview(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found = project_named(project)
    releases = queries.releases_of(found).defer("card", "answers")
    context = {"member": member, "project": found, "releases": releases}
    return render(request, "web/releases/overview.html", context)


@form_page
@coordinators
def create(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found, org = project_named(project), member.organization.slug
    form = ReleaseForm(posted(request), found)
    if form.is_valid():
        name, is_draft = form.cleaned_data["name"], "draft" in request.POST
        page = "" if is_draft else reverse("web:releases", args=[org, project])
        with refusals_shown_in(form):
            job = start_release(member, found, name, form.choices(), is_draft=is_draft, page=page)
            return follow(member, job)
    context = {
        "member": member,
        "project": found,
        "form": form,
        "has_finished": found.assignments.filter(found.in_range, is_final=True).exists(),
        "undecided": queries.yet_to_choose(found),
        "credit_url": request.build_absolute_uri(reverse("web:credit", args=[org])),
    }
    return render(request, "web/releases/new.html", context)


@require_safe
@coordinators
def card(request: HttpRequest, member: Member, project: str, release: str) -> HttpResponse:
    found = queries.release_named(project_named(project), release)
    context = {"member": member, "project": found.project, "release": found}
    return render(request, "web/releases/card.html", context)


@require_safe
@coordinators
def file(request: HttpRequest, member: Member, project: str, release: str) -> FileResponse:
    return queries.download_of(queries.release_named(project_named(project), release))


@form_page
@member_required()
def credit(request: HttpRequest, member: Member) -> HttpResponse:
    chosen = queries.credit_of(member)
    data = posted(request)
    form = CreditForm(data, initial={"name": chosen.name if chosen else ""})
    if form.is_valid():
        with refusals_shown_in(form):
            choose_credit(member, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("web:credit", member.organization.slug)
    return render(request, "web/releases/credit.html", {"member": member, "form": form})
