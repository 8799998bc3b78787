from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.payroll import queries
from multitext.payroll.actions.rates import count_words_in, delete_rate, set_rate
from multitext.payroll.sources import Sources
from multitext.web.forms.payroll import RateForm
from multitext.web.views.shortcuts import coordinators, form_page, telling_refusals
from multitext.workflows.queries import project_named


@form_page
@coordinators
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    form = RateForm(request.POST or None, initial={"currency": queries.usual_currency()})
    if form.is_valid():
        with refusals_shown_in(form):
            set_rate(member, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return _to_rates(member)
    sources = Sources()
    context = {
        "member": member,
        "form": form,
        "rates": queries.by_precedence(queries.rates()),
        "bases": [
            (project, sources.bases[pk], sources.columns_of(project))
            for pk, project in sources.projects.items()
        ],
    }
    return render(request, "web/payroll/rates.html", context)


@form_page
@coordinators
def delete(request: HttpRequest, member: Member, rate: int) -> HttpResponse:
    found = queries.numbered(queries.rates(), rate)
    if request.method == "POST":
        delete_rate(member, found)
        return _to_rates(member)
    return render(request, "web/payroll/delete_rate.html", {"member": member, "rates": [found]})


@require_POST
@coordinators
def language(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    with telling_refusals(request):
        count_words_in(member, project_named(project), request.POST.get("language", ""))
        messages.success(request, _("Saved."))
    return _to_rates(member)


def _to_rates(member: Member) -> HttpResponse:
    return redirect("web:rates", member.organization.slug)
