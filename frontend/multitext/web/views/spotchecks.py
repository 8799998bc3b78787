from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.spotchecks import actions, queries
from multitext.web.forms.spotchecks import RankingForm
from multitext.web.views.jobs import follow
from multitext.web.views.shortcuts import coordinators, form_page, page_of, posted
from multitext.workflows.queries import project_named

FEW_SEGMENTS = 500


@form_page
@coordinators
def overview(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found = project_named(project)
    ranking, checked = queries.ranking_of(found), "checked" in request.GET
    initial = {"model": ranking.model, "source": ranking.source} if ranking else {}
    form = RankingForm(posted(request), found, initial)
    if form.is_valid():
        with refusals_shown_in(form):
            return follow(member, actions.start_ranking(member, found, **form.cleaned_data))
    page = page_of(request, queries.misfits_of(found, checked))
    context = {
        "member": member,
        "project": found,
        "form": form,
        "ranking": ranking,
        "is_rough": ranking and not ranking.model and ranking.segments < FEW_SEGMENTS,
        "checked": checked,
        "page": page,
        "suspects": queries.suspects_of(found, list(page)),
    }
    return render(request, "web/spotchecks/overview.html", context)


@require_POST
@coordinators
def mark(request: HttpRequest, member: Member, project: str, misfit: int) -> HttpResponse:
    found = project_named(project)
    entry = queries.misfit_numbered(found, misfit)
    actions.mark_checked(member, found, entry, is_checked="undo" not in request.POST)
    return redirect(f"{actions.page_of(found)}?{request.GET.urlencode()}".rstrip("?"))
