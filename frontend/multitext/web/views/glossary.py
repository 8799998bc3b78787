from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from multitext.glossary import queries
from multitext.glossary.actions.terms import change_term, delete_term, propose_term
from multitext.glossary.models import Status
from multitext.organizations.access import member_required
from multitext.organizations.models import Member, Role
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.glossary import DecisionForm, EditForm, ProposalForm, SearchForm
from multitext.web.views.shortcuts import coordinators, form_page, page_of


@require_safe
@member_required()
def browse(request: HttpRequest, member: Member) -> HttpResponse:
    form = SearchForm(request.GET)
    terms = queries.terms_seen_by(member)
    text = form.cleaned_data["q"] if form.is_valid() else ""
    terms = queries.search(terms, text) if text else queries.proposals_first(terms)
    context = {
        "member": member,
        "decides": member.has_role(Role.COORDINATOR),
        "form": form,
        "page": page_of(request, terms),
    }
    return render(request, "web/glossary/browse.html", context)


@form_page
@member_required()
def propose(request: HttpRequest, member: Member) -> HttpResponse:
    form = ProposalForm(
        request.POST or None, languages=queries.languages_in_use(), initial=_usual_pair(member)
    )
    if form.is_valid():
        with refusals_shown_in(form):
            term, is_new = propose_term(member, **form.cleaned_data)
            if term.status == Status.APPROVED:
                messages.success(request, _("The term is in the glossary."))
            elif is_new:
                messages.success(request, _("A coordinator will look at your term."))
            else:
                messages.info(request, _("This term has been proposed before."))
            return _to_glossary(member)
    return render(request, "web/glossary/propose.html", {"member": member, "form": form})


@form_page
@coordinators
def edit(request: HttpRequest, member: Member, term: int) -> HttpResponse:
    found = queries.term_numbered(member, term)
    form = EditForm(request.POST or None, term=found)
    if form.is_valid():
        with refusals_shown_in(form):
            change_term(member, found, status=Status.APPROVED, **form.cleaned_data)
            messages.success(request, _("The term is in the glossary."))
            return _to_glossary(member)
    context = {"member": member, "form": form, "term": found}
    return render(request, "web/glossary/edit.html", context)


@require_POST
@coordinators
def decide(request: HttpRequest, member: Member, term: int) -> HttpResponse:
    found = queries.term_numbered(member, term)
    form = DecisionForm(request.POST)
    if found.dictionary or not form.is_valid():
        return HttpResponseBadRequest()
    change_term(member, found, **form.cleaned_data)
    return _to_glossary(member)


@require_POST
@coordinators
def delete(request: HttpRequest, member: Member, term: int) -> HttpResponse:
    delete_term(member, queries.term_numbered(member, term))
    return _to_glossary(member)


def _usual_pair(member: Member) -> dict[str, str]:
    skills = member.qualifications.order_by("pk").first()
    if skills is None:
        return {}
    return {"source_language": next(iter(skills.sources), ""), "target_language": skills.language}


def _to_glossary(member: Member) -> HttpResponse:
    return redirect("web:glossary", member.organization.slug)
