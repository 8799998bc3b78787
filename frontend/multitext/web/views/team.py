from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from multitext.organizations import queries
from multitext.organizations.actions import invitations, passwords
from multitext.organizations.actions.members import change_member, set_qualifications
from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import require_self_or_power_over, roles_managed_by
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.glossary import SearchForm
from multitext.web.forms.languages import suggested_languages
from multitext.web.forms.team import InvitationForm, MemberForm, QualificationFormSet
from multitext.web.views.shortcuts import coordinators, page_of, posted, telling_refusals
from multitext.workflows.models import Project


@require_safe
@coordinators
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    people = queries.members().order_by("-is_active", "is_volunteer", "user__username")
    search = SearchForm(request.GET)
    if search.is_valid() and (text := search.cleaned_data["q"]):
        people = people.filter(Q(user__username__icontains=text) | Q(user__name__icontains=text))
    context = {
        "member": member,
        "search": search,
        "page": page_of(request, people),
        "invitations": queries.open_invitations().order_by("-pk"),
        "managed": roles_managed_by(member),
    }
    return render(request, "web/people/team.html", context)


@never_cache
@coordinators
def invite(request: HttpRequest, member: Member) -> HttpResponse:
    data = posted(request)
    targets = _targets()
    likely = [{"language": code} for code in targets] if len(targets) == 1 else []
    form, languages = InvitationForm(data, member), QualificationFormSet(data, initial=likely)
    if form.is_valid() and languages.is_valid():
        with refusals_shown_in(form):
            made, link = invitations.invite(
                member, qualifications=languages.rows(), **form.cleaned_data
            )
            shown = {"member": member, "invitation": made, "secret": link}
            return render(request, "web/people/invited.html", shown)
    context = {"member": member, "form": form, "languages": languages}
    context["suggestions"] = suggested_languages(targets)
    return render(request, "web/people/invite.html", context)


@require_POST
@coordinators
def revoke(request: HttpRequest, member: Member, invitation: int) -> HttpResponse:
    invitations.revoke_invitation(member, queries.invitation_numbered(invitation))
    return redirect("web:team", member.organization.slug)


@coordinators
def edit(request: HttpRequest, member: Member, username: str) -> HttpResponse:
    person = _managed(member, username)
    data = posted(request)
    form = MemberForm(data, member, person)
    present = [each.skills for each in person.qualifications.order_by("language")]
    languages = QualificationFormSet(data, initial=present)
    if form.is_valid() and languages.is_valid():
        changes = {name: form.cleaned_data[name] for name in form.changed_data}
        with refusals_shown_in(form):
            with transaction.atomic():
                set_qualifications(member, person, languages.by_language())
                change_member(member, person, **changes)
            return _saved(request, member)
        person.refresh_from_db()
    context = {"member": member, "person": person, "form": form, "languages": languages}
    context["suggestions"] = suggested_languages(_targets())
    context["obstacle"] = passwords.obstacle_to_reset(member, person)
    return render(request, "web/people/member.html", context)


@require_POST
@coordinators
def set_active(request: HttpRequest, member: Member, username: str) -> HttpResponse:
    person = _managed(member, username)
    with telling_refusals(request):
        change_member(member, person, is_active="reactivate" in request.POST)
        return _saved(request, member)
    return redirect("web:member", member.organization.slug, username)


@never_cache
@require_POST
@coordinators
def reset_password(request: HttpRequest, member: Member, username: str) -> HttpResponse:
    person = _managed(member, username)
    with telling_refusals(request):
        link = passwords.reset_password(member, person)
        context = {"member": member, "person": person, "secret": link}
        return render(request, "web/people/password_link.html", context)
    return redirect("web:member", member.organization.slug, username)


def _managed(by: Member, username: str) -> Member:
    person = queries.member_named(username)
    require_self_or_power_over(by, person)
    return person


def _targets() -> list[str]:
    return sorted(set(Project.objects.values_list("target", flat=True)))


def _saved(request: HttpRequest, member: Member) -> HttpResponse:
    """An owner may have just given up their own access to the team page."""
    messages.success(request, _("Saved."))
    member.refresh_from_db()
    if member.is_active and member.has_role(Role.COORDINATOR):
        return redirect("web:team", member.organization.slug)
    return redirect("web:home")
