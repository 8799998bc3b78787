"""One page, on which each form is sent to an address of its own."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from multitext.organizations.models import Member
from multitext.organizations.queries import members
from multitext.organizations.refusals import refusals_shown_in
from multitext.volunteers.queries import volunteers_of
from multitext.web.forms.projects.settings import (
    GuidelinesForm,
    ReservationForm,
    SettingsForm,
    StateForm,
)
from multitext.web.forms.projects.team import TeamForm
from multitext.web.interface.actions import interface_target
from multitext.web.views.shortcuts import coordinators, telling_refusals
from multitext.workflows import queries
from multitext.workflows.actions import teams
from multitext.workflows.actions.lineups import line_up
from multitext.workflows.actions.projects import change_project, delete_project
from multitext.workflows.models import Project
from multitext.workflows.prospects import prospect_of

CHANGES = {"state": StateForm, "general": SettingsForm, "guidelines": GuidelinesForm}


@require_safe
@coordinators
def settings(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    return _page(request, member, queries.project_named(project))


@require_POST
@coordinators
def change(request: HttpRequest, member: Member, project: str, part: str) -> HttpResponse:
    found = queries.project_named(project)
    form = CHANGES[part](request.POST, found)
    return _save(
        request,
        member,
        found,
        part,
        form,
        lambda: change_project(member, found, **form.cleaned_data),
    )


@require_POST
@coordinators
def team(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found = queries.project_named(project)
    form = TeamForm(request.POST, member, found)

    @transaction.atomic
    def save() -> None:
        line_up(member, found, form.lineup())
        change_project(member, found, members_may_return=form.cleaned_data["members_may_return"])

    return _save(request, member, found, "team", form, save)


@require_POST
@coordinators
def reserve(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found = queries.project_named(project)
    form = ReservationForm(request.POST, member, found)
    return _save(
        request,
        member,
        found,
        "batch",
        form,
        lambda: teams.reserve(member, found, **form.cleaned_data),
    )


@require_POST
@coordinators
def unreserve(request: HttpRequest, member: Member, reservation: int) -> HttpResponse:
    batch = queries.reservation_numbered(reservation)
    teams.cancel_reservation(member, batch)
    return _saved(request, member, batch.project)


@require_POST
@coordinators
def delete(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    with telling_refusals(request):
        delete_project(member, queries.project_named(project))
        return redirect("web:reports", member.organization.slug)
    return redirect("web:project_settings", member.organization.slug, project)


def _save(
    request: HttpRequest,
    member: Member,
    project: Project,
    part: str,
    form: Form,
    action: Callable[[], object],
) -> HttpResponse:
    if form.is_valid():
        with refusals_shown_in(form):
            action()
            return _saved(request, member, project)
    # A refused action may have left its values in the instance.
    return _page(request, member, queries.project_named(project.slug), **{part: form})


def _saved(request: HttpRequest, member: Member, project: Project) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect("web:project_settings", member.organization.slug, project.slug)


def _page(request: HttpRequest, member: Member, project: Project, **sent: Form) -> HttpResponse:
    staffing = queries.Roster().staffing(project)
    acknowledged = list(queries.acknowledged_by(project))
    others = staffing.skills.keys() - {each.pk for each in acknowledged}
    batches = queries.reservations(timezone.now()).filter(project=project)
    context = {
        "member": member,
        "project": project,
        **{part: form(None, project) for part, form in CHANGES.items()},
        "team": TeamForm(None, member, project),
        "batch": ReservationForm(None, member, project),
        "batches": batches.select_related("member__user"),
        "prospect": prospect_of(staffing),
        "volunteers": volunteers_of(project).filter(is_active=True).count(),
        "acknowledged": acknowledged,
        "unacknowledged": members().filter(pk__in=others),
        "is_interface": bool(interface_target(project.dataset)),
        "has_errors": bool(sent),
    }
    return render(request, "web/projects/settings.html", context | sent)
