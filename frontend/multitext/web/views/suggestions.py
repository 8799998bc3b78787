from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from multitext.organizations.models import Member
from multitext.oversight.actions.suggestions import accept_suggestion, dismiss_suggestion
from multitext.oversight.queries.remarks import open_suggestions, suggestion_numbered
from multitext.oversight.queries.segments import standings_of
from multitext.oversight.queries.texts import one_source, source_columns
from multitext.web.forms.segments import SeenForm
from multitext.web.views.shortcuts import coordinators, page_of, telling_refusals
from multitext.workflows.queries import project_named

PAGE_SIZE = 20


@require_safe
@coordinators
def overview(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found = project_named(project)
    page = page_of(request, open_suggestions(found), PAGE_SIZE)
    segments = [each.assignment.segment for each in page]
    standings = standings_of(found, segments, one_source(source_columns(found, member)))
    cases = list(zip(page, standings, strict=True))
    context = {"member": member, "project": found, "page": page, "cases": cases}
    return render(request, "web/segments/suggestions.html", context)


@require_POST
@coordinators
def settle(request: HttpRequest, member: Member, project: str, suggestion: int) -> HttpResponse:
    found, form = suggestion_numbered(project_named(project), suggestion), SeenForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    with telling_refusals(request):
        if "accept" in request.POST:
            accept_suggestion(member, found, **form.cleaned_data)
        else:
            dismiss_suggestion(member, found)
    org = member.organization.slug
    if "from_list" in request.POST:
        return redirect("web:suggestions", org, project)
    return redirect("web:segment", org, project, found.assignment.position)
