"""The checks, search and replace, and undo: each a form, then a scan's page."""

from typing import Any

from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse

from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.oversight.actions.proposals import apply_scan, choose_proposals
from multitext.oversight.actions.scans import start_scan
from multitext.oversight.models import Proposal, Scan
from multitext.oversight.queries import scans as queries
from multitext.oversight.queries.texts import one_source, source_columns, sources_of
from multitext.oversight.scanners.checks import MECHANICAL
from multitext.web.forms.conventions import CHECK_NAMES
from multitext.web.forms.scans import ChoiceForm, FixForm, ReplaceForm, ScanForm, UndoForm
from multitext.web.views.jobs import follow
from multitext.web.views.shortcuts import coordinators, form_page, page_of, posted, telling_refusals
from multitext.workflows.queries import project_named

Kind, Status = Scan.Kind, Proposal.Status


@form_page
@coordinators
def replace(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    return _start(request, member, project, Kind.REPLACE, ReplaceForm)


@form_page
@coordinators
def undo(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    return _start(request, member, project, Kind.UNDO, UndoForm)


@form_page
@coordinators
def checks(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    if "fix" in request.POST:
        return _start(request, member, project, Kind.FIX, FixForm)
    return _start(request, member, project, Kind.CHECK, ScanForm)


@form_page
@coordinators
def detail(request: HttpRequest, member: Member, project: str, scan: int) -> HttpResponse:
    found = queries.scan_numbered(project_named(project), scan)
    if request.method == "POST":
        return _decide(request, member, found)
    if found.job and not found.job.finished_at:
        return follow(member, found.job)
    is_check = found.kind == Kind.CHECK
    context = _faults(request, found) if is_check else _proposals(request, found)
    rows = list(context["page"])
    source = one_source(source_columns(found.project, member))
    sources = sources_of([row.revision.segment_id for row in rows], source)
    context["rows"] = [(row, sources[row.revision.segment_id]) for row in rows]
    context |= {"member": member, "project": found.project, "scan": found}
    return render(request, f"web/segments/{'faults' if is_check else 'proposals'}.html", context)


def _start(
    request: HttpRequest, member: Member, slug: str, kind: Scan.Kind, form_class: type[ScanForm]
) -> HttpResponse:
    project = project_named(slug)
    data = posted(request)
    form = form_class(data, project, initial=request.GET.dict())
    if form.is_valid():
        with refusals_shown_in(form):
            return redirect(
                _address(member, start_scan(member, project, kind, **form.cleaned_data))
            )
    earlier = queries.latest_scans(project, kind)
    context = {"member": member, "project": project, "form": form, "kind": kind, "earlier": earlier}
    return render(request, "web/segments/start.html", context)


def _decide(request: HttpRequest, member: Member, scan: Scan) -> HttpResponse:
    """Turning a page of the preview also saves which of its proposals are ticked."""
    form = ChoiceForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    shown, ticked, page = (form.cleaned_data[name] for name in ("shown", "ticked", "page"))
    with telling_refusals(request):
        if scan.state == Scan.State.READY:
            choose_proposals(member, scan, exclude=set(shown) - set(ticked), include=ticked)
        if page is None:
            apply_scan(member, scan)
    return redirect(_address(member, scan, **({} if page is None else {"page": page})))


def _faults(request: HttpRequest, scan: Scan) -> dict[str, Any]:
    counts = [
        {"name": name, "label": label, "is_ticked": name in MECHANICAL, **scan.counts[name]}
        for name, label in CHECK_NAMES.items()
        if name in scan.counts
    ]
    asked = [each for each in counts if each["name"] == request.GET.get("check")]
    shown = next(iter(asked or counts), None)
    page = _page_by_ids(request, queries.faults_of(scan, shown["name"] if shown else ""))
    has_fixes = any(each["fixes"] for each in counts)
    return {"counts": counts, "shown": shown, "page": page, "has_fixes": has_fixes}


def _proposals(request: HttpRequest, scan: Scan) -> dict[str, Any]:
    tally, asked = queries.tally_of(scan), request.GET.get("status", "")
    # Those left out stay in their places, so that pages do not shift and they can be ticked again.
    choosable = {Status.PENDING, Status.EXCLUDED} if scan.state == Scan.State.READY else set()
    status = asked if asked in tally else next(iter(tally), "")
    is_choice = status in choosable
    return {
        "tally": [(Status(name), count) for name, count in tally.items()],
        "status": status,
        "is_choice": is_choice,
        "page": _page_by_ids(
            request, queries.proposals_of(scan, *(choosable if is_choice else [status]))
        ),
    }


def _page_by_ids(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    """The ids are sliced first, so that the rows of earlier pages are never joined."""
    ids = rows.values_list("pk", flat=True)
    page = page_of(request, ids)
    page.object_list = rows.filter(pk__in=list(page))
    return page


def _address(member: Member, scan: Scan, **query: int) -> str:
    arguments = [member.organization.slug, scan.project.slug, scan.pk]
    return reverse("web:scan", args=arguments, query=query)
