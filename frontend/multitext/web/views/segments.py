from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from multitext.datasets.models import Column, Segment
from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.oversight.actions import segments as actions
from multitext.oversight.phrases import Phrase
from multitext.oversight.queries import segments as queries
from multitext.oversight.queries.story import story_of
from multitext.oversight.queries.texts import one_source, source_columns
from multitext.web.forms.segments import ChangeForm, EditForm, FilterForm, ReassignForm, ReopenForm
from multitext.web.views.shortcuts import coordinators, form_page, page_of
from multitext.workflows.models import Project
from multitext.workflows.queries import project_named

FILTERED_AT_ONCE = 500_000
SOURCES_SHOWN = 5

CHANGES: dict[str, tuple[type[ChangeForm], Callable[..., None]]] = {
    "edit": (EditForm, actions.edit_segment),
    "reopen": (ReopenForm, actions.reopen_segment),
    "reassign": (ReassignForm, actions.reassign_segment),
    "close": (ChangeForm, actions.close_segment),
}


@require_safe
@coordinators
def browse(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found = project_named(project)
    columns = source_columns(found, member)
    form = FilterForm(request.GET, found, columns)
    context = {"member": member, "project": found, "form": form}
    if form.is_valid():
        with refusals_shown_in(form):
            context |= _results(request, found, columns, **form.cleaned_data)
    return render(request, "web/segments/browse.html", context)


@form_page
@coordinators
def detail(request: HttpRequest, member: Member, project: str, position: int) -> HttpResponse:
    found = project_named(project)
    segment = queries.segment_at(found, position)
    columns = source_columns(found, member)[:SOURCES_SHOWN]
    [standing] = queries.standings_of(found, [segment], columns)
    forms = {name: form(None, found, standing) for name, (form, _action) in CHANGES.items()}
    context = {"member": member, "project": found, "standing": standing, "forms": forms}
    if request.method == "POST":
        if (name := request.POST.get("change", "")) not in CHANGES:
            return HttpResponseBadRequest()
        form_class, change = CHANGES[name]
        form = form_class(request.POST.copy(), found, standing)
        if form.is_valid():
            with refusals_shown_in(form):
                change(member, found, segment, **form.cleaned_data)
                messages.success(request, _("The segment was changed."))
                return redirect("web:segment", member.organization.slug, project, position)
        # What was typed is kept, and this page shows them the segment as it now stands.
        form.data["seen"] = standing.revision_id  # type: ignore[index]
        forms[name] = context["refused"] = form
    context["story"] = story_of(found, segment)
    return render(request, "web/segments/detail.html", context)


def _results(
    request: HttpRequest,
    project: Project,
    columns: list[Column],
    language: str,
    after: int | None,
    **filters: Any,
) -> dict[str, Any]:
    """A very large project is searched a stretch at a time, so that no page is slow."""
    source = one_source(columns, language)
    start = after or project.first_position - 1
    stop = start + (queries.SEARCHED_AT_ONCE if filters["q"] else FILTERED_AT_ONCE)
    found = queries.find_segments(project, source, **filters)
    # The search runs once, for its ids. Counting and slicing would run it twice.
    ids = list(found.filter(position__gt=start, position__lte=stop).values_list("pk", flat=True))
    page = page_of(request, ids)
    segments = Segment.objects.filter(pk__in=page.object_list).order_by("position")
    return {
        "page": page,
        "standings": queries.standings_of(project, list(segments), source),
        "phrase": Phrase.typed(filters["q"]),
        "stop": stop if stop < project.end_position else None,
    }
