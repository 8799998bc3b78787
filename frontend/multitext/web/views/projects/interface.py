from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.languages import suggested_languages
from multitext.web.forms.projects.interface import InterfaceForm
from multitext.web.interface.actions import load_interface
from multitext.web.interface.contribution import Contribution
from multitext.web.views.shortcuts import coordinators, form_page, telling_refusals
from multitext.workflows.queries import project_named


@form_page
@coordinators
def load(request: HttpRequest, member: Member) -> HttpResponse:
    form = InterfaceForm(request.POST or None, initial={"slug": "interface"})
    if form.is_valid():
        with refusals_shown_in(form):
            dataset = load_interface(member, **form.cleaned_data)
            org, query = member.organization.slug, {"dataset": dataset.slug}
            return redirect(reverse("web:new_project", args=[org], query=query))
    context = {"member": member, "form": form, "suggestions": suggested_languages()}
    return render(request, "web/projects/load_interface.html", context)


@require_safe
@coordinators
def contribute(request: HttpRequest, member: Member, project: str) -> HttpResponseBase:
    found = project_named(project)
    with telling_refusals(request):
        made = Contribution(found)
        if "download" in request.GET:
            return made.download()
        context = {"member": member, "project": found, "contribution": made}
        return render(request, "web/projects/contribution.html", context)
    return redirect("web:project_settings", member.organization.slug, project)
