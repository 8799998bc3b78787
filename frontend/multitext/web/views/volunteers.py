from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from multitext.errors import NotFoundError
from multitext.organizations.access import member_required
from multitext.organizations.models import Member, Role
from multitext.organizations.refusals import refusals_shown_in
from multitext.organizations.scopes import scope
from multitext.volunteers import actions, queries
from multitext.web.forms.joining import applicant_form
from multitext.web.forms.team import JoinLinkForm
from multitext.web.views.joining import dead_link, enter
from multitext.web.views.shortcuts import posted
from multitext.workflows.queries import project_named


@member_required(Role.OWNER)
def overview(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found = project_named(project)
    link = queries.link_of(found)
    data = posted(request)
    form = JoinLinkForm(data, initial={"verifier_level": link.verifier_level} if link else {})
    if form.is_valid():
        with refusals_shown_in(form):
            actions.open_to_volunteers(member, found, **form.cleaned_data)
            return redirect(request.path)
    count = queries.volunteers_of(found).filter(is_active=True).count()
    context = {"member": member, "project": found, "link": link, "form": form, "count": count}
    return render(request, "web/people/volunteers.html", context)


@require_POST
@member_required(Role.OWNER)
def close(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    actions.close_to_volunteers(member, project_named(project))
    return redirect("web:volunteers", member.organization.slug, project)


@never_cache
@sensitive_post_parameters()
def join(request: HttpRequest, number: int, key: str) -> HttpResponse:
    try:
        link = queries.link_behind(number, key)
        with scope(link.organization_id):
            form = applicant_form(request)
            answer = enter(request, form, lambda applicant: actions.volunteer(applicant, link))
    except NotFoundError:
        return dead_link(request)
    context = {"form": form, "organization": link.organization, "project": link.project}
    return answer or render(request, "web/people/join.html", context)
