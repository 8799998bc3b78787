from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.projects.wizard import Wizard
from multitext.web.views.jobs import follow
from multitext.web.views.shortcuts import coordinators, form_page
from multitext.workflows.actions.lineups import start_project


@form_page
@coordinators
def new(request: HttpRequest, member: Member) -> HttpResponse:
    # A link may choose the dataset, and nothing else.
    linked = request.GET.copy()
    for name in linked.keys() - {"dataset"}:
        del linked[name]
    wizard = Wizard(member, request.POST or linked)
    if wizard.is_complete:
        with refusals_shown_in(wizard.form):
            lineup = wizard.forms["team"].lineup()
            return follow(member, start_project(member, lineup=lineup, **wizard.answers))
    context = {"member": member, "wizard": wizard, "form": wizard.form, "project": wizard.project}
    return render(request, f"web/projects/new/{wizard.step.name}.html", context)
