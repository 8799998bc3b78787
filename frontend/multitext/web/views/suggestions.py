from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from multitext.errors import RefusalError
from multitext.organizations.access import member_required
from multitext.organizations.models import Member, Role
from multitext.oversight.actions.suggestions import accept_suggestion, dismiss_suggestion
from multitext.oversight.queries.remarks import open_suggestions, suggestion_numbered
from multitext.oversight.queries.segments import standings_of
from multitext.oversight.queries.texts import one_source, source_columns
from multitext.web.forms.segments import SeenForm
from multitext.workflows.queries import project_named

PAGE_SIZE = 20


@require_safe
@member_required(Role.COORDINATOR)
def overview(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found = project_named(project)
    page = Paginator(open_suggestions(found), PAGE_SIZE).get_page(request.GET.get("page"))
    segments = [each.assignment.segment for each in page]
    standings = standings_of(found, segments, one_source(source_columns(found, member)))
    cases = list(zip(page, standings, strict=True))
    context = {"member": member, "project": found, "page": page, "cases": cases}
    return render(request, "web/segments/suggestions.html", context)


@require_POST
@member_required(Role.COORDINATOR)
def settle(request: HttpRequest, member: Member, project: str, suggestion: int) -> HttpResponse:
    found, form = suggestion_numbered(project_named(project), suggestion), SeenForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    try:
        if "accept" in request.POST:
            accept_suggestion(member, found, **form.cleaned_data)
        else:
            dismiss_suggestion(member, found)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
    org = member.organization.slug
    if "from_list" in request.POST:
        return redirect("web:suggestions", org, project)
    return redirect("web:segment", org, project, found.assignment.position)
