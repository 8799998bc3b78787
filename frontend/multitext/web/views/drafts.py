from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from multitext.drafts import queries
from multitext.drafts.actions.retraining import retrain
from multitext.drafts.actions.settings import set_drafting
from multitext.drafts.backlog import ready_count
from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.drafts import DraftingForm
from multitext.web.views.shortcuts import coordinators, form_page, page_of, posted, telling_refusals
from multitext.workflows.post_edits import tallies_of
from multitext.workflows.queries import project_named


@form_page
@coordinators
def overview(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found = project_named(project)
    drafting = queries.drafting_of(found)
    form = DraftingForm(posted(request), drafting)
    if form.is_valid():
        with refusals_shown_in(form):
            set_drafting(member, found, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("web:drafts", member.organization.slug, project)
    context = {
        "member": member,
        "project": found,
        "form": form,
        "drafting": drafting,
        "ready": ready_count(drafting),
        "tallies": tallies_of(found),
        "page": page_of(request, queries.retrainings_of(found)),
    }
    return render(request, "web/drafts/overview.html", context)


@require_POST
@coordinators
def retrain_now(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    with telling_refusals(request):
        retrain(member, project_named(project))
    return redirect("web:drafts", member.organization.slug, project)
